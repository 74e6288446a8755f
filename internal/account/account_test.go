package account

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

const password = "correct horse"

// fixture is the accounts of a fresh database.
type fixture struct {
	*Service
	t   *testing.T
	ctx context.Context
}

func start(t *testing.T) fixture {
	t.Parallel()
	return fixture{New(storetest.New(t)), t, t.Context()}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func second[T any](_ T, err error) error { return err }

func (f fixture) user(name string) *identity.User {
	f.t.Helper()
	return must(f.Register(f.ctx, name, password))(f.t)
}

func (f fixture) admin() *identity.User {
	f.t.Helper()
	f.allowed("creating the admin", f.EnsureAdmin(f.ctx, password))
	return must(f.User(f.ctx, &identity.User{IsAdmin: true}, "admin"))(f.t)
}

func (f fixture) allowed(what string, err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatalf("%s: %v", what, err)
	}
}

func (f fixture) refused(what string, kind problem.Kind, err error) {
	f.t.Helper()
	if !problem.Is(err, kind) {
		f.t.Errorf("%s: got %v, want a refusal with status %d", what, err, kind.HTTPStatus())
	}
}

func (f fixture) secrets(user *identity.User) (login, token string) {
	f.t.Helper()
	return must(f.StartLogin(f.ctx, user))(f.t), must(f.CreateToken(f.ctx, user, "laptop"))(f.t)
}

func (f fixture) ended(login, token string) {
	f.t.Helper()
	f.refused("the old login", problem.Unauthorized, second(f.UserByLogin(f.ctx, login)))
	f.refused("the old token", problem.Unauthorized, second(f.UserByToken(f.ctx, token)))
}

func TestRegisterAndLogIn(t *testing.T) {
	f := start(t)
	user := must(f.Register(f.ctx, " ﾀﾅｶ　太郎 ", "ｐａｓｓｗｏｒｄ１"))(t)
	if user.Name != "タナカ 太郎" || user.IsAdmin {
		t.Errorf("registered %+v", user)
	}
	if found := must(f.Authenticate(f.ctx, "タナカ 太郎", "password1"))(t); found.ID != user.ID {
		t.Errorf("logged in as %+v", found)
	}
	if hash := must(f.store.PasswordHash(f.ctx, user.ID))(t); !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("stored %q", hash)
	}
	for name, wrong := range map[string]string{"タナカ 太郎": "password2", "nobody": "password1", "house": "", "admin": "admin", "\x00": ""} {
		f.refused(name, problem.Unauthorized, second(f.Authenticate(f.ctx, name, wrong)))
	}
	for _, unfit := range []string{"", "1234567", strings.Repeat("x", MaxPasswordLength+1)} {
		f.refused("a password's length", problem.Invalid, second(f.Register(f.ctx, "other", unfit)))
	}
}

func TestNamesThatLookAlikeAreTaken(t *testing.T) {
	f := start(t)
	f.user("Alice")
	for _, name := range []string{"alice", "ＡＬＩＣＥ", "Аlice" /* Cyrillic А */, "AIice", "admin", "Admin", "House", "deleted-7"} {
		f.refused(name, problem.Conflict, second(f.Register(f.ctx, name, password)))
	}
}

func TestSecretsAreStoredOnlyAsHashes(t *testing.T) {
	f := start(t)
	login, token := f.secrets(f.user("ann"))
	var rows string
	f.allowed("reading", f.store.Pool.QueryRow(f.ctx, `SELECT string_agg(c::text || encode(secret_hash, 'escape') || u::text, '')
		FROM credentials c JOIN users u ON u.id = user_id`).Scan(&rows))
	for _, secret := range []string{login, token, password} {
		if strings.Contains(rows, secret) {
			t.Errorf("the database holds %q", secret)
		}
	}
	f.ended(token, login) // Neither kind opens the other's door.
}

func TestLoginsEnd(t *testing.T) {
	f := start(t)
	ann := f.user("ann")
	first, token := f.secrets(ann)
	other := must(f.StartLogin(f.ctx, ann))(t)
	f.allowed("logging out", f.EndLogin(f.ctx, first))
	f.refused("after logging out", problem.Unauthorized, second(f.UserByLogin(f.ctx, first)))
	f.allowed("another browser, in another process", second(New(f.store).UserByLogin(f.ctx, other)))

	must(f.store.Pool.Exec(f.ctx, `UPDATE credentials SET expires_at = expires_at - $1::interval`, LoginLifetime))(t)
	f.refused("after its lifetime", problem.Unauthorized, second(f.UserByLogin(f.ctx, other)))
	f.allowed("a token, which does not expire", second(f.UserByToken(f.ctx, token)))
}

func TestOnlyItsOwnerRevokesAToken(t *testing.T) {
	f := start(t)
	ann := f.user("ann")
	_, token := f.secrets(ann)
	must(f.UserByToken(f.ctx, token))(t)
	listed := must(f.Tokens(f.ctx, ann))(t)
	if len(listed) != 1 || listed[0].Label != "laptop" || listed[0].LastUsedAt == nil {
		t.Fatalf("listed %+v", listed)
	}
	f.refused("a stranger", problem.NotFound, f.RevokeToken(f.ctx, f.user("bob"), listed[0].ID))
	f.refused("a visitor", problem.Unauthorized, f.RevokeToken(f.ctx, nil, listed[0].ID))
	f.allowed("the owner", f.RevokeToken(f.ctx, ann, listed[0].ID))
	f.refused("the revoked token", problem.Unauthorized, second(f.UserByToken(f.ctx, token)))
}

func TestChangingThePasswordEndsLoginsButNotTokens(t *testing.T) {
	f := start(t)
	ann := f.user("ann")
	login, token := f.secrets(ann)
	f.refused("a wrong current password", problem.Invalid, f.ChangePassword(f.ctx, ann, "a guess", "new password"))
	f.allowed("changing", f.ChangePassword(f.ctx, ann, password, "new password"))
	f.refused("the old password", problem.Unauthorized, second(f.Authenticate(f.ctx, "ann", password)))
	f.allowed("the new password", second(f.Authenticate(f.ctx, "ann", "new password")))
	f.refused("the old login", problem.Unauthorized, second(f.UserByLogin(f.ctx, login)))
	f.allowed("the token", second(f.UserByToken(f.ctx, token)))
}

func TestAResetLinkWorksOnce(t *testing.T) {
	f := start(t)
	admin, ann := f.admin(), f.user("ann")
	login, token := f.secrets(ann)
	link := func() string { return strings.TrimPrefix(must(f.CreateResetLink(f.ctx, admin, ann.ID))(t), ResetPath) }
	f.refused("a link from a contestant", problem.Forbidden, second(f.CreateResetLink(f.ctx, ann, admin.ID)))
	replaced, secret := link(), link()
	f.refused("a replaced link", problem.NotFound, second(f.UserByReset(f.ctx, replaced)))
	f.refused("a short password, which must not use the link up", problem.Invalid, second(f.ResetPassword(f.ctx, secret, "short")))

	var results [2]error
	var racers sync.WaitGroup
	for i := range results {
		racers.Go(func() { _, results[i] = f.ResetPassword(f.ctx, secret, "new password") })
	}
	racers.Wait()
	if (results[0] == nil) == (results[1] == nil) {
		t.Errorf("two uses at once gave %v", results)
	}
	f.allowed("the new password", second(f.Authenticate(f.ctx, "ann", "new password")))
	f.ended(login, token)
}

func TestThereIsNoDefaultAdminPassword(t *testing.T) {
	f := start(t)
	f.allowed("starting without one", f.EnsureAdmin(f.ctx, ""))
	secret := strings.TrimPrefix(must(f.FirstAdminLink(f.ctx))(t), ResetPath)
	f.refused("an empty password", problem.Unauthorized, second(f.Authenticate(f.ctx, "admin", "")))
	if admin := must(f.ResetPassword(f.ctx, secret, password))(t); !admin.IsAdmin {
		t.Errorf("the link led to %+v", admin)
	}
	if link := must(f.FirstAdminLink(f.ctx))(t); link != "" {
		t.Errorf("a later start offers %s", link)
	}
	f.allowed("a later start", f.EnsureAdmin(f.ctx, "another password"))
	f.allowed("the password that was chosen", second(f.Authenticate(f.ctx, "admin", password)))
}

func TestTheLastAdminStays(t *testing.T) {
	f := start(t)
	admin, ann := f.admin(), f.user("ann")
	f.refused("stepping down", problem.Conflict, f.SetAdmin(f.ctx, admin, admin.ID, false))
	f.refused("suspending oneself", problem.Conflict, f.SetSuspended(f.ctx, admin, admin.ID, true, ""))
	f.refused("deleting oneself", problem.Conflict, f.Delete(f.ctx, admin, password))
	f.refused("promoting oneself", problem.Forbidden, f.SetAdmin(f.ctx, ann, ann.ID, true))
	f.refused("promoting the house", problem.Invalid, f.SetAdmin(f.ctx, admin, identity.HouseID, true))
	f.allowed("naming a successor", f.SetAdmin(f.ctx, admin, ann.ID, true))
	f.allowed("stepping down then", f.SetAdmin(f.ctx, admin, admin.ID, false))
}

func TestSuspension(t *testing.T) {
	f := start(t)
	admin, ann := f.admin(), f.user("ann")
	login, token := f.secrets(ann)
	f.allowed("suspending", f.SetSuspended(f.ctx, admin, ann.ID, true, "spam\x00"))
	f.refused("logging in", problem.Forbidden, second(f.Authenticate(f.ctx, "ann", password)))
	if log := must(f.AuditLog(f.ctx, admin, 0, 1))(t); log[0].Action != "user.suspend" || log[0].Subject != "ann" || log[0].Detail != "spam\uFFFD" {
		t.Errorf("logged %+v", log)
	}
	f.allowed("restoring", f.SetSuspended(f.ctx, admin, ann.ID, false, ""))
	f.allowed("logging in again", second(f.Authenticate(f.ctx, "ann", password)))
	f.ended(login, token)
}

func TestDeletingAnAccountKeepsOnlyItsRow(t *testing.T) {
	f := start(t)
	ann := f.user("ann")
	login, token := f.secrets(ann)
	f.refused("a wrong password", problem.Invalid, f.Delete(f.ctx, ann, "ann"))

	broken := errors.New("its bots could not be withdrawn")
	f.OnLeave = func(context.Context, *store.Tx, int64, bool) error { return broken }
	if err := f.Delete(f.ctx, ann, password); !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	f.allowed("the login, after a deletion that failed", second(f.UserByLogin(f.ctx, login)))

	f.OnLeave = nil
	f.allowed("deleting", f.Delete(f.ctx, ann, password))
	f.ended(login, token)
	if left := must(f.store.UserByID(f.ctx, ann.ID))(t); !left.Deleted || left.HasPassword || strings.Contains(left.Name, "ann") {
		t.Errorf("left %+v", left)
	}
	if f.user("ann").ID == ann.ID {
		t.Error("the name's next owner got the old account")
	}
}

func TestGitHubNeverLeadsIntoAnAccountByName(t *testing.T) {
	f := start(t)
	ann, identity := f.user("ann"), GitHubIdentity{ID: 7, Login: "ann"}
	newcomer := must(f.SignInWithGitHub(f.ctx, identity, ""))(t)
	if newcomer.ID == ann.ID || newcomer.Name != "ann-gh" {
		t.Fatalf("signed in as %+v", newcomer)
	}
	if again := must(f.SignInWithGitHub(f.ctx, GitHubIdentity{ID: 7, Login: "renamed"}, ""))(t); again.ID != newcomer.ID {
		t.Errorf("after a rename at GitHub, signed in as %+v", again)
	}
	f.refused("linking another user's identity", problem.Conflict, f.LinkGitHub(f.ctx, ann, identity))
	f.refused("unlinking the only way in", problem.Conflict, f.UnlinkGitHub(f.ctx, newcomer))
	f.allowed("deleting by typing the name", f.Delete(f.ctx, newcomer, "ANN-GH"))
	f.allowed("linking the freed identity", f.LinkGitHub(f.ctx, ann, identity))
}
