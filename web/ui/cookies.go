package ui

import (
	"net/http"
	"net/url"
	"strings"
	"time"
)

const year = 365 * 24 * time.Hour

// SetCookie sets a cookie that scripts cannot read. An empty value removes it.
func SetCookie(w http.ResponseWriter, r *http.Request, name, value string, lifetime time.Duration) {
	cookie := &http.Cookie{
		Name: name, Value: url.QueryEscape(value), Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(VisitOf(r.Context()).Origin, "https:"),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

// Cookie returns what SetCookie stored, or "".
func Cookie(r *http.Request, name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	value, _ := url.QueryUnescape(cookie.Value) // A damaged cookie is an absent one.
	return value
}
