package web_test

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/web/ui"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

var check = servertest.Check

func must[T any](value T, err error) func(testing.TB) T { return servertest.Must(value, err) }

// client is a browser without scripts. It follows no redirect by itself.
type client struct {
	t      testing.TB
	site   string
	http   *http.Client
	header http.Header
}

// newClient is logged in as a user, or is a visitor if that is nil.
func newClient(t testing.TB, s *servertest.Server, user *identity.User) *client {
	jar := must(cookiejar.New(nil))(t)
	if user != nil {
		jar.SetCookies(must(url.Parse(s.URL))(t), []*http.Cookie{{Name: ui.LoginCookie, Value: must(s.Accounts.StartLogin(t.Context(), user))(t)}})
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{t, s.URL, &http.Client{Jar: jar, CheckRedirect: stay}, http.Header{}}
}

type answer struct {
	t        testing.TB
	request  string
	status   int
	header   http.Header
	body     string
	location string
}

func (c *client) send(method, path, contentType string, body io.Reader) answer {
	c.t.Helper()
	request := must(http.NewRequest(method, c.site+path, body))(c.t)
	request.Header = c.header.Clone()
	request.Header.Set("Content-Type", contentType)
	response, err := c.http.Do(request)
	check(c.t, err)
	defer response.Body.Close()
	a := answer{t: c.t, request: method + " " + path, status: response.StatusCode, header: response.Header, location: response.Header.Get("Location")}
	if response.Header.Get("Content-Type") != "text/event-stream" {
		a.body = string(must(io.ReadAll(response.Body))(c.t))
	}
	return a
}

func (c *client) get(path string) answer {
	c.t.Helper()
	return c.send(http.MethodGet, path, "", nil)
}

// post sends fields given as name, value pairs.
func (c *client) post(path string, fields ...string) answer {
	c.t.Helper()
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Add(fields[i], fields[i+1])
	}
	return c.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(values.Encode()))
}

// upload is post as the submit form sends it. A name that starts with @ is a file's.
func (c *client) upload(path string, fields ...string) answer {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		if name, isFile := strings.CutPrefix(fields[i], "@"); isFile {
			must(io.WriteString(must(form.CreateFormFile("files", name))(c.t), fields[i+1]))(c.t)
		} else {
			check(c.t, form.WriteField(name, fields[i+1]))
		}
	}
	check(c.t, form.Close())
	return c.send(http.MethodPost, path, form.FormDataContentType(), &body)
}

// is ends the test unless the answer has a status.
func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s: status %d, want %d: %.600s", a.request, a.status, status, a.text())
	}
	return a
}

// says checks that a page's text holds some phrases.
func (a answer) says(phrases ...string) answer {
	a.t.Helper()
	text := a.text()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			a.t.Errorf("%s does not say %q: %.900s", a.request, phrase, text)
		}
	}
	return a
}

func (a answer) elements() (elements []*html.Node) {
	for node := range must(html.Parse(strings.NewReader(a.body)))(a.t).Descendants() {
		if node.Type == html.ElementNode {
			elements = append(elements, node)
		}
	}
	return elements
}

func attribute(element *html.Node, name string) (value string, present bool) {
	for _, attribute := range element.Attr {
		if attribute.Key == name {
			return attribute.Val, true
		}
	}
	return "", false
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for child := range node.Descendants() {
		if child.Type == html.TextNode {
			text.WriteString(child.Data)
		}
	}
	return text.String()
}

func (a answer) text() string { return textOf(a.elements()[0]) }

// where lists the elements that have an attribute with a prefix.
func (a answer) where(name, prefix string) (found []*html.Node) {
	for _, element := range a.elements() {
		if value, present := attribute(element, name); present && strings.HasPrefix(value, prefix) {
			found = append(found, element)
		}
	}
	return found
}

// field returns what the page's form would send for a name, with commas between several values.
func (a answer) field(name string) string {
	var values []string
	for _, element := range a.where("name", name) {
		kind, _ := attribute(element, "type")
		_, checked := attribute(element, "checked")
		switch value, _ := attribute(element, "value"); {
		case element.Data == "textarea":
			values = append(values, textOf(element))
		case element.Data == "select":
			for option := range element.Descendants() {
				if _, selected := attribute(option, "selected"); selected {
					value, _ = attribute(option, "value")
				}
			}
			values = append(values, value)
		case checked || kind != "radio" && kind != "checkbox":
			values = append(values, value)
		}
	}
	return strings.Join(values, ",")
}

// holds checks fields of the page's form, given as name, value pairs.
func (a answer) holds(fields ...string) answer {
	a.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		if got := a.field(fields[i]); got != fields[i+1] {
			a.t.Errorf("%s: the field %s holds %.200q, want %.200q", a.request, fields[i], got, fields[i+1])
		}
	}
	return a
}

// omits checks that a page's text holds none of some phrases.
func (a answer) omits(phrases ...string) answer {
	a.t.Helper()
	text := a.text()
	for _, phrase := range phrases {
		if before, _, found := strings.Cut(text, phrase); found {
			a.t.Errorf("%s says %q after %q", a.request, phrase, strings.ToValidUTF8(before[max(0, len(before)-200):], ""))
		}
	}
	return a
}

// linksTo checks that a page has links to some addresses.
func (a answer) linksTo(paths ...string) answer {
	a.t.Helper()
	links := linksOf(a)
	for _, path := range paths {
		if !slices.Contains(links, path) {
			a.t.Errorf("%s does not link to %s, but to %q", a.request, path, links)
		}
	}
	return a
}

// await asks for a page until it passes a check, and returns it. If it gives up, it prints the page's text.
func (c *client) await(s *servertest.Server, path, what string, passes func(answer) bool) (page answer) {
	c.t.Helper()
	s.Await(path+": "+what, func() (any, bool) {
		page = c.get(path).is(http.StatusOK)
		return page.text(), passes(page)
	})
	return page
}

// awaitText is await for a phrase in the page's text.
func (c *client) awaitText(s *servertest.Server, path, phrase string) answer {
	c.t.Helper()
	return c.await(s, path, "it says "+phrase, func(page answer) bool { return strings.Contains(page.text(), phrase) })
}

// rowsOf returns a division's leaderboard in a run, or with 0 its present one.
func rowsOf(t testing.TB, s *servertest.Server, slug, division string, runID int64) []contest.Row {
	t.Helper()
	board := must(s.Contests.Standings.Board(t.Context(), s.Admin, s.Contest(slug), division, runID))(t)
	return must(s.Contests.Standings.Leaderboard(t.Context(), board, contest.RowFilter{Limit: 100}))(t).Rows
}

// awaitPlayed returns a match once it is played or called off.
func awaitPlayed(t testing.TB, s *servertest.Server, id int64) (m contest.Match) {
	t.Helper()
	s.Await(fmt.Sprint("match ", id, " is played"), func() (any, bool) {
		m = must(s.Contests.Matches.Match(t.Context(), s.Admin, id))(t)
		return m, !m.Status.Unplayed()
	})
	return m
}
