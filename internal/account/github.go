package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v60/github"
	"golang.org/x/oauth2"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// GitHubApp is the OAuth app for signing in with GitHub. The zero value turns that off.
type GitHubApp struct {
	ClientID     string
	ClientSecret string
	// WebURL and APIURL default to github.com's.
	WebURL string
	APIURL string
}

// GitHubIdentity is an account at GitHub, as GitHub vouched for it.
type GitHubIdentity struct {
	ID    int64
	Login string
}

// Enabled reports whether an app is configured.
func (a GitHubApp) Enabled() bool { return a.ClientID != "" }

// Site is the address to which people are sent to sign in.
func (a GitHubApp) Site() string {
	return strings.TrimSuffix(cmp.Or(a.WebURL, "https://github.com"), "/")
}

// config names no redirect URL, so GitHub uses the callback registered with the app.
func (a GitHubApp) config() *oauth2.Config {
	return &oauth2.Config{ClientID: a.ClientID, ClientSecret: a.ClientSecret, Endpoint: oauth2.Endpoint{
		AuthURL:   a.Site() + "/login/oauth/authorize",
		TokenURL:  a.Site() + "/login/oauth/access_token",
		AuthStyle: oauth2.AuthStyleInParams,
	}}
}

// Begin returns where to send a browser, and a ticket that only that browser must keep for Finish.
func (a GitHubApp) Begin() (address, ticket string) {
	t := newTicket()
	return a.config().AuthCodeURL(t.state, oauth2.S256ChallengeOption(t.verifier)), t.String()
}

// Finish takes the query that the browser came back with, and asks GitHub who it is.
func (a GitHubApp) Finish(ctx context.Context, ticket string, query url.Values) (GitHubIdentity, error) {
	t := parseTicket(ticket)
	if !t.isAnsweredBy(query) {
		return GitHubIdentity{}, problem.New(problem.Invalid, "signing in with GitHub was cancelled or took too long; start again")
	}
	ctx, cancel := context.WithTimeout(ctx, providerTimeout)
	defer cancel()
	gitHub, err := a.identify(ctx, query.Get("code"), t.verifier)
	if err != nil {
		return gitHub, fmt.Errorf("%w: %w", problem.New(problem.Unavailable, "GitHub did not confirm who you are; try again"), err)
	}
	return gitHub, nil
}

func (a GitHubApp) identify(ctx context.Context, code, verifier string) (GitHubIdentity, error) {
	token, err := a.config().Exchange(ctx, code, oauth2.VerifierOption(verifier))
	if err != nil {
		return GitHubIdentity{}, problem.While(err, "trade the code for a token")
	}
	client := github.NewClient(&http.Client{Transport: source.AnyGitHubVersion(a.config().Client(ctx, token).Transport)})
	if a.APIURL != "" {
		client.BaseURL, err = url.Parse(strings.TrimSuffix(a.APIURL, "/") + "/")
		if err != nil {
			return GitHubIdentity{}, problem.While(err, "read the address of GitHub's API")
		}
	}
	user, _, err := client.Users.Get(ctx, "")
	if err == nil && user.GetID() == 0 {
		err = fmt.Errorf("%s named no user", client.BaseURL)
	}
	return GitHubIdentity{ID: user.GetID(), Login: user.GetLogin()}, problem.While(err, "ask whose token it is")
}

// SignInWithGitHub returns the user who linked the GitHub account, or registers a new one.
// An equal name proves nothing, so it never leads into an existing account.
func (s *Service) SignInWithGitHub(ctx context.Context, gitHub GitHubIdentity, inviteCode string) (*identity.User, error) {
	user, err := s.store.UserByGitHubID(ctx, gitHub.ID)
	if err == nil {
		return unlessSuspended(user)
	}
	if !problem.Is(err, problem.NotFound) {
		return nil, problem.While(err, "find the user of GitHub account %d", gitHub.ID)
	}
	if err := s.admitNewcomer(ctx, inviteCode); err != nil {
		return nil, err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		user, err = createFirstFree(ctx, tx, gitHub.Login, gitHub.Login+"-gh", "github-"+rand.Text()[:8])
		if err != nil {
			return err
		}
		user.HasGitHub = true
		return tx.SetGitHubID(ctx, user.ID, gitHub.ID)
	})
	return user, problem.While(err, "register GitHub account %d", gitHub.ID)
}

func createFirstFree(ctx context.Context, tx *store.Tx, rawNames ...string) (user *identity.User, err error) {
	for _, raw := range rawNames {
		var name store.UserName
		name, err = newUserName(raw)
		if err != nil {
			continue
		}
		user, err = createUser(ctx, tx.Queries, name, "")
		if !problem.Is(err, problem.Conflict) {
			break
		}
	}
	return user, err
}

// LinkGitHub lets the actor sign in with a GitHub account from now on.
func (s *Service) LinkGitHub(ctx context.Context, actor *identity.User, gitHub GitHubIdentity) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	err := s.store.SetGitHubID(ctx, actor.ID, gitHub.ID)
	if store.IsDuplicate(err) {
		return problem.New(problem.Conflict, "the GitHub account %s is linked to another user", gitHub.Login)
	}
	return problem.While(err, "link user %d to GitHub", actor.ID)
}

// UnlinkGitHub ends the actor's signing in with GitHub.
func (s *Service) UnlinkGitHub(ctx context.Context, actor *identity.User) error {
	if err := requirePassword(actor); err != nil {
		return err
	}
	return problem.While(s.store.SetGitHubID(ctx, actor.ID, 0), "unlink user %d from GitHub", actor.ID)
}
