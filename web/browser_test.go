package web_test

import (
	"fmt"
	"testing"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
	"github.com/botarena/botarena/web/ui"
)

// newBrowser is logged in as a user, at the site's address or a proxy's.
func newBrowser(t *testing.T, s *servertest.Server, site string, user *identity.User) *browsertest.Browser {
	b := browsertest.New(t)
	b.Open(site + "/robots.txt")
	browsertest.Eval[string](b, fmt.Sprintf(`document.cookie = "%s=%s; path=/"`, ui.LoginCookie, must(s.Accounts.StartLogin(t.Context(), user))(t)))
	return b
}

// checkFitsAPhone shows the open page in Japanese on a dark phone, and then again in English on a light desktop.
func checkFitsAPhone(t *testing.T, b *browsertest.Browser, name string) {
	t.Helper()
	const phone = 375
	b.SetLook(browsertest.Look{Width: phone, Dark: true, Still: true})
	const replaysAreDrawn = `!document.querySelector("[data-replay][aria-busy]")`
	b.Follow("a[lang=ja]")
	b.WaitUntil(replaysAreDrawn)
	if width := browsertest.Eval[int](b, "document.documentElement.scrollWidth"); width > phone {
		t.Errorf("%s is %d px wide", b.Path(), width)
	}
	b.Screenshot(name + "-phone")
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Follow("a[lang=en]")
	b.WaitUntil(replaysAreDrawn)
	b.Screenshot(name)
}
