package api

import (
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/identity"
)

type (
	byName struct {
		Name string `path:"name"`
	}
	deleteUserInput struct {
		Name    string `path:"name"`
		Confirm string `query:"confirm" doc:"The name again, since this cannot be undone."`
	}
	byNameWith[T any] struct {
		Name string `path:"name"`
		Body T
	}
)

func (s *server) addUsers() {
	answer(s, route{id: "get-user", pattern: "GET /users/{name}", summary: "A user"}, s.getUser)
	answer(s, route{
		id: "create-user", pattern: "PUT /users/{name}", access: admins,
		summary: "Add an account with no password, to submit on its behalf", status: http.StatusCreated,
	}, s.createUser)
	answer(s, route{id: "list-users", pattern: "GET /users", access: admins, summary: "Search the accounts"}, s.listUsers)
	perform(s, route{id: "rename-user", pattern: "PATCH /users/{name}", access: admins, summary: "Rename a user"}, s.renameUser)
	perform(s, route{id: "delete-user", pattern: "DELETE /users/{name}", access: admins, summary: "Delete an account"}, s.deleteUser)
	perform(s, route{id: "set-admin", pattern: "PUT /users/{name}/admin", access: admins, summary: "Grant or take an admin's rights"}, s.setAdmin)
	perform(s, route{id: "set-suspension", pattern: "PUT /users/{name}/suspension", access: admins, summary: "Suspend a user, or let them back"}, s.setSuspension)
	answer(s, route{
		id: "create-reset-link", pattern: "POST /users/{name}/reset-link", access: admins,
		summary: "Make a one-time link that sets a user's password", status: http.StatusCreated,
	}, s.createResetLink)
	answer(s, route{id: "get-audit-log", pattern: "GET /audit", access: admins, summary: "What organisers have done"}, s.getAuditLog)
}

func (s *server) getUser(c caller, in *byName) (wire.User, error) {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return wire.User{}, err
	}
	return userOf(user), nil
}

func (s *server) createUser(c caller, in *byName) (wire.Account, error) {
	user, err := s.Accounts.CreateUser(c, c.user, in.Name)
	if err != nil {
		return wire.Account{}, err
	}
	return accountOf(*user), nil
}

func (s *server) listUsers(c caller, in *struct {
	Search string `query:"search" doc:"Part of a name."`
	Paging
},
) (wire.Accounts, error) {
	found, err := s.Accounts.Users(c, c.user, in.Search, in.offset(), in.probe())
	found, page := pageAt(in.Paging, found)
	return wire.Accounts{Users: each(found, accountOf), Page: page}, err
}

func (s *server) renameUser(c caller, in *byNameWith[wire.RenameRequest]) error {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return err
	}
	return s.Accounts.Rename(c, c.user, user.ID, in.Body.Name)
}

func (s *server) deleteUser(c caller, in *deleteUserInput) error {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return err
	}
	return s.Accounts.DeleteUser(c, c.user, user.ID, in.Confirm)
}

func (s *server) setAdmin(c caller, in *byNameWith[wire.AdminRequest]) error {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return err
	}
	return s.Accounts.SetAdmin(c, c.user, user.ID, in.Body.Admin)
}

func (s *server) setSuspension(c caller, in *byNameWith[wire.SuspensionRequest]) error {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return err
	}
	return s.Accounts.SetSuspended(c, c.user, user.ID, in.Body.Suspended, in.Body.Reason)
}

func (s *server) createResetLink(c caller, in *byName) (wire.ResetLink, error) {
	user, err := s.Accounts.Profile(c, in.Name)
	if err != nil {
		return wire.ResetLink{}, err
	}
	path, err := s.Accounts.CreateResetLink(c, c.user, user.ID)
	return wire.ResetLink{Path: path, Secret: strings.TrimPrefix(path, account.ResetPath)}, err
}

func (s *server) getAuditLog(c caller, in *Paging) (wire.AuditLog, error) {
	entries, err := s.Accounts.AuditLog(c, c.user, in.Cursor, in.probe())
	entries, page := pageBefore(*in, entries, func(e identity.AuditEntry) int64 { return e.ID })
	return wire.AuditLog{Page: page, Entries: each(entries, func(e identity.AuditEntry) wire.AuditEntry {
		return wire.AuditEntry{ID: e.ID, Actor: e.Actor, Action: e.Action, Subject: e.Subject, Detail: e.Detail, CreatedAt: e.CreatedAt}
	})}, err
}
