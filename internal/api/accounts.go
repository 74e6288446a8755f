package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/identity"
)

func (s *server) addAccounts() {
	answer(s, route{id: "register", pattern: "POST /users", summary: "Register", status: http.StatusCreated}, s.register)
	answer(s, route{id: "log-in", pattern: "POST /tokens", summary: "Trade a name and password for a token", status: http.StatusCreated}, s.logIn)
	perform(s, route{id: "log-out", pattern: "DELETE /tokens/current", access: users, summary: "Revoke the token of this call"},
		func(c caller, _ *nothing) error { return s.Accounts.EndLogin(c, c.token) })
	perform(s, route{id: "reset-password", pattern: "POST /password-resets", summary: "Set a password with an admin's one-time link"},
		func(c caller, in *withBody[wire.ResetRequest]) error {
			_, err := s.Accounts.ResetPassword(c, in.Body.Secret, in.Body.Password)
			return err
		})

	answer(s, route{id: "get-me", pattern: "GET /me", access: users, summary: "Your account"},
		func(c caller, _ *nothing) (wire.Account, error) { return accountOf(*c.user), nil })
	perform(s, route{id: "delete-me", pattern: "POST /me/delete", access: users, summary: "Delete your account"},
		func(c caller, in *withBody[wire.LeaveRequest]) error {
			return s.Accounts.Delete(c, c.user, in.Body.Proof)
		})
	perform(s, route{id: "change-password", pattern: "PUT /me/password", access: users, summary: "Change your password"},
		func(c caller, in *withBody[wire.PasswordRequest]) error {
			return s.Accounts.ChangePassword(c, c.user, in.Body.Current, in.Body.Password)
		})
	perform(s, route{id: "unlink-github", pattern: "DELETE /me/github", access: users, summary: "Stop signing in with GitHub"},
		func(c caller, _ *nothing) error { return s.Accounts.UnlinkGitHub(c, c.user) })
	perform(s, route{id: "unlink-school", pattern: "DELETE /me/school", access: users, summary: "Stop signing in through the school"},
		func(c caller, _ *nothing) error { return s.Accounts.UnlinkSchool(c, c.user) })
	answer(s, route{id: "list-tokens", pattern: "GET /me/tokens", access: users, summary: "Your tokens"}, s.listTokens)
	answer(s, route{id: "create-token", pattern: "POST /me/tokens", access: users, summary: "Make another token", status: http.StatusCreated},
		func(c caller, in *withBody[wire.LabelRequest]) (wire.Token, error) {
			return s.createToken(c, c.user, in.Body)
		})
	perform(s, route{id: "revoke-token", pattern: "DELETE /me/tokens/{id}", access: users, summary: "Revoke a token"},
		func(c caller, in *byID) error { return s.Accounts.RevokeToken(c, c.user, in.ID) })
}

func (s *server) register(c caller, in *withBody[wire.CredentialsRequest]) (wire.User, error) {
	user, err := s.Accounts.RegisterInvited(c, in.Body.Name, in.Body.Password, in.Body.InviteCode)
	if err != nil {
		return wire.User{}, err
	}
	return accountOf(*user).User, nil
}

func (s *server) logIn(c caller, in *withBody[wire.TokenRequest]) (wire.Token, error) {
	user, err := s.Accounts.Authenticate(c, in.Body.Name, in.Body.Password)
	if err != nil {
		return wire.Token{}, err
	}
	return s.createToken(c, user, in.Body.LabelRequest)
}

func (s *server) createToken(c caller, user *identity.User, request wire.LabelRequest) (wire.Token, error) {
	token, err := s.Accounts.CreateToken(c, user, request.Label)
	return wire.Token{Token: token}, err
}

func (s *server) listTokens(c caller, in *Paging) (wire.Tokens, error) {
	tokens, err := s.Accounts.Tokens(c, c.user)
	tokens, page := pageOf(*in, tokens)
	return wire.Tokens{Page: page, Tokens: each(tokens, func(t identity.Credential) wire.TokenInfo {
		return wire.TokenInfo{ID: t.ID, Label: t.Label, CreatedAt: t.CreatedAt, LastUsedAt: t.LastUsedAt}
	})}, err
}

func userOf(p identity.Profile) wire.User {
	return wire.User{ID: p.ID, Name: p.Name, CreatedAt: p.CreatedAt}
}

func accountOf(u identity.User) wire.Account {
	return wire.Account{
		User:  userOf(u.Profile),
		Admin: u.IsAdmin, Suspended: u.Suspended, HasPassword: u.HasPassword, HasGitHub: u.HasGitHub, HasSchool: u.HasSchool,
	}
}
