package web_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/ui"
)

const uploadsPath = "/api/v1/contests/pacman/uploads?bot=uploaded"

// crowded is a site with no worker, whose pages and API are used by many at once.
type crowded struct{ *servertest.Server }

func TestRequestsAreBoundedAndSharedOut(t *testing.T) {
	t.Parallel()
	s := crowded{servertest.Start(t, servertest.Options{Games: []string{"pacman"}, NoWorker: true})}
	t.Run("stalled uploads hold up nobody", s.stalledUploads)
	t.Run("a burst of pastes is queued", s.burst)
	t.Run("long fields are refused", s.longFields)
	t.Run("a large diff names its files", s.largeDiff)
	t.Run("a long source is cut short", s.longSource)
}

// clientOf can use both the pages and the API.
func (s crowded) clientOf(t *testing.T, user *identity.User) *client {
	c := newClient(t, s.Server, user)
	c.header.Set("Authorization", "Bearer "+must(s.Accounts.CreateToken(t.Context(), user, ""))(t))
	return c
}

// stall begins a POST of 60 MiB, and stops sending once the server is reading its body.
func (s crowded) stall(t *testing.T, c *client, path string) {
	address := must(url.Parse(s.URL))(t)
	connection := must(net.Dial("tcp", address.Host))(t)
	t.Cleanup(func() { _ = connection.Close() })
	must(fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: %s\r\nCookie: %s\r\n"+
		"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n",
		path, address.Host, c.header.Get("Authorization"), c.http.Jar.Cookies(address)[0], 60<<20))(t)
	if line := must(bufio.NewReader(connection).ReadString('\n'))(t); !strings.Contains(line, "100 Continue") {
		t.Fatalf("%s answers %q, and does not read the body", path, line)
	}
	must(connection.Write(make([]byte, 1<<20)))(t)
}

func (s crowded) stalledUploads(t *testing.T) {
	slow, other := s.clientOf(t, s.User("slow")), s.clientOf(t, s.User("other"))
	for range 3 {
		s.stall(t, slow, submitPath)
		s.stall(t, slow, uploadsPath)
	}
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	for name, content := range map[string]string{"bot.py": s.Starter("pacman", "python"), ".git/pack": strings.Repeat("x", 5<<20)} {
		must(must(zipper.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store}))(t).Write([]byte(content)))(t)
	}
	check(t, zipper.Close())
	for _, c := range []*client{other, slow} {
		c.upload(submitPath, "origin", "upload", "@bot.zip", archive.String(), "bot", "uploaded").is(http.StatusSeeOther)
		c.send(http.MethodPost, uploadsPath, "application/zip", bytes.NewReader(archive.Bytes())).is(http.StatusAccepted)
	}
}

// burst sends 50 pastes of one user through the form, and 50 of another through the API, all at once.
func (s crowded) burst(t *testing.T) {
	starter := s.Starter("pacman", "python")
	byForm, byAPI := s.clientOf(t, s.User("form")), s.clientOf(t, s.User("api"))
	var senders sync.WaitGroup
	for i := range 50 {
		text := fmt.Sprintf("%s# %d\n", starter, i)
		body := must(json.Marshal(map[string]string{"bot": "burst", "source": text}))(t)
		senders.Go(func() {
			if a := byForm.upload(submitPath, "source", text, "bot", "burst"); a.status != http.StatusSeeOther {
				t.Errorf("paste %d: status %d: %.600s", i, a.status, a.text())
			}
		})
		senders.Go(func() {
			if a := byAPI.send(http.MethodPost, "/api/v1/contests/pacman/submissions", "application/json", bytes.NewReader(body)); a.status != http.StatusAccepted {
				t.Errorf("call %d: status %d: %s", i, a.status, a.body)
			}
		})
	}
	senders.Wait()
}

func (s crowded) longFields(t *testing.T) {
	visitor, user := newClient(t, s.Server, nil), s.clientOf(t, s.User("wordy"))
	visitor.post("/login", "name", strings.Repeat("a", 100<<10), "password", "x").is(413).says("64 KiB")
	visitor.post("/login", "name", strings.Repeat("a", 60<<10), "password", "x").is(401)
	visitor.post("/login", "name", "wordy", "password", strings.Repeat("a", 60<<10)).is(401)
	visitor.get("/events?topic=" + strings.Repeat("a", 5000)).is(400)
	user.upload(submitPath, "source", s.Starter("pacman", "python"), "bot", strings.Repeat("\ufdfa", 1<<20)).is(422).says("this one has 1048576")
	user.upload(submitPath, "origin", "upload", "@"+strings.Repeat("a", 5000), "x").is(422).says("name of a file is too long")
	user.send(http.MethodPost, uploadsPath, "", nil).is(400)
	user.send(http.MethodPost, "/api/v1/contests/pacman/submissions", "application/json",
		strings.NewReader(`{"bot":[`+strings.Repeat("{},", 1<<20)+`{}]}`)).is(400).says("at most 20000 values")

	// Only the submit form takes a long URL-encoded body, and commas in a string are no values.
	long := s.Starter("pacman", "python") + strings.Repeat(`# \",[{`+"\n", 20_000)
	user.post(submitPath, "source", long, "bot", "long").is(303)
	body := must(json.Marshal(map[string]string{"bot": "long", "source": long}))(t)
	user.send(http.MethodPost, "/api/v1/contests/pacman/submissions", "application/json", bytes.NewReader(body)).is(202)
}

// publish pastes the starter with a line repeated up to the largest size, and returns the version's id.
func (s crowded) publish(t *testing.T, c *client, line string) int64 {
	starter := s.Starter("pacman", "python")
	text := starter + strings.Repeat(line, (source.MaxFileBytes-len(starter))/len(line))
	return idIn(t, c.upload(submitPath, "source", text, "bot", "large", "language", "python", "public", "yes").is(303).location)
}

func (s crowded) largeDiff(t *testing.T) {
	c := s.clientOf(t, s.User("large"))
	s.publish(t, c, "x=1\n")
	newer := must(s.Store.SubmissionByID(t.Context(), s.publish(t, c, "x=2\n")))(t)
	newClient(t, s.Server, nil).get(fmt.Sprintf("/bots/%d/diff", newer.BotID)).is(200).says("too large to compare")
}

func (s crowded) longSource(t *testing.T) {
	id := s.publish(t, s.clientOf(t, s.User("long")), "\n")
	page := newClient(t, s.Server, nil).get(fmt.Sprintf("/submissions/%d/source", id)).is(200).says("Only the first " + ui.Number(20_000))
	if !strings.Contains(page.body, `id="L20000"`) || strings.Contains(page.body, `id="L20001"`) {
		t.Error("the page does not end at line 20,000")
	}
}
