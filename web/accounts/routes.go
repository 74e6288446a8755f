// Package accounts has the pages for registering, logging in and looking after one's account.
// The rules are package account's.
package accounts

import (
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/web/ui"
)

type pages struct {
	accounts *account.Service
	github   account.GitHubApp
}

// Routes adds the pages to a router.
func Routes(router chi.Router, accounts *account.Service, github account.GitHubApp) {
	p := pages{accounts, github}
	ui.Routes{
		"GET /register":                     p.showRegister,
		"POST /register":                    p.register,
		"GET /login":                        p.showLogin,
		"POST /login":                       p.login,
		"POST /logout":                      p.logout,
		"POST /login/github":                p.leaveForGitHub,
		"GET /login/github/callback":        p.returnFromGitHub,
		"POST /login/school":                p.leaveForSchool,
		"GET " + schoolCallback:             p.returnFromSchool,
		"GET /reset/{secret}":               p.showReset,
		"POST /reset/{secret}":              p.reset,
		"GET /welcome/{secret}":             p.showFirstLogin,
		"POST /welcome/{secret}":            p.firstLogin,
		"GET /settings":                     p.showSettings,
		"POST /settings/password":           p.changePassword,
		"POST /settings/tokens":             p.createToken,
		"POST /settings/tokens/{id}/revoke": p.revokeToken,
		"POST /settings/github/unlink":      p.unlinkGitHub,
		"POST /settings/school/unlink":      p.unlinkSchool,
		"POST /settings/delete":             p.deleteAccount,
	}.AddTo(router)
}
