//go:build linux && upgrade

package drill

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
)

// surveyor asks a server about everything that it has stored.
type surveyor struct {
	recording
	t      *testing.T
	server site
}

func (r recording) survey(t *testing.T, server site) []answer {
	s := &surveyor{recording: r, t: t, server: server}
	s.accounts()
	for _, contest := range get[wire.Contests](t, server, "/contests").Contests {
		s.contest(contest)
	}
	s.eachID("/bots/", s.bot)
	s.eachID("/submissions/", s.submission)
	sampled := map[string]bool{}
	s.eachID("/matches/", func(path string) { s.match(path, sampled) })
	s.eachID("/reruns/", func(path string) { s.note(path, "admin", "visitor") })
	s.eachID("/comparisons/", func(path string) { s.note(path, "ada", "cy") })
	s.pages()
	return s.Answers
}

// note records an API path's answer for some readers.
func (s *surveyor) note(path string, readers ...string) {
	for _, reader := range readers {
		s.record(question{Reader: reader, Path: wire.Prefix + path})
	}
}

func (s *surveyor) noteInJapanese(path string) {
	s.record(question{Reader: "admin", Language: "ja", Path: wire.Prefix + path})
}

func (s *surveyor) record(q question) {
	s.Answers = append(s.Answers, s.as(s.server, q.Reader).ask(s.t, q))
}

func (s *surveyor) admin() site { return s.as(s.server, "admin") }

// eachID visits the things of one kind. Their ids count from 1, with gaps where a server was killed.
func (s *surveyor) eachID(prefix string, visit func(path string)) {
	const longestGap = 70
	for id, last := 1, 0; id-last < longestGap; id++ {
		path := fmt.Sprint(prefix, id)
		if status, _ := s.admin().request(s.t, wire.Prefix+path, nil); status == http.StatusOK {
			last = id
			visit(path)
		}
	}
}

func (s *surveyor) accounts() {
	s.note("/users", "admin", "ada")
	s.note("/audit", "admin")
	s.note("/users/dee", "visitor")
	for _, name := range slices.Sorted(maps.Keys(s.Tokens)) {
		s.note("/me", name)
		s.note("/me/tokens", name)
		s.note("/comparisons", name)
		s.note("/users/"+url.PathEscape(name), "visitor")
		s.note("/users/"+url.PathEscape(name)+"/bots", "visitor", name)
	}
}

func (s *surveyor) contest(contest wire.Contest) {
	path := "/contests/" + contest.Slug
	s.note(path, "visitor", "ada", "admin")
	s.note(path+"/announcements", "visitor")
	s.note(path+"/disqualified", "visitor")
	s.note(path+"/runs", "visitor", "admin")
	s.note(path+"/reruns", "admin")
	s.note("/matches?contest="+contest.Slug, "visitor")
	for _, division := range contest.Divisions {
		s.note(path+"/divisions/"+division.Name+"/leaderboard", "visitor")
	}
	for _, run := range get[wire.Runs](s.t, s.admin(), "%s/runs", path).Runs {
		query := fmt.Sprint("?run=", run.ID)
		s.note("/matches"+query, "visitor")
		for _, division := range run.Divisions {
			prefix := path + "/divisions/" + division
			s.note(prefix+"/leaderboard"+query, "visitor", "admin")
			s.note(prefix+"/cross-table"+query, "visitor")
			for _, format := range []string{"&format=csv", "&format=json"} {
				s.note(prefix+"/leaderboard/export"+query+format, "visitor")
				s.note(prefix+"/matches/export"+query+format, "admin")
			}
			if run.RerunID != 0 {
				s.note(prefix+"/changes"+query, "admin")
			}
		}
	}
}

func (s *surveyor) bot(path string) {
	s.note(path, "visitor")
	s.note(path+"/history", "visitor")
	// A release may add to a house bot's versions.
	if get[wire.Bot](s.t, s.admin(), "%s", path).Owner != "house" {
		s.note(path+"/submissions", "visitor", "admin")
	}
}

func (s *surveyor) submission(path string) {
	s.note(path, "visitor", "admin")
	s.note(path+"/records", "visitor")
	if get[wire.Submission](s.t, s.admin(), "%s", path).Owner != "house" {
		s.noteInJapanese(path)
		s.note(path+"/source", "visitor", "admin")
		s.note(path+"/matches", "visitor", "admin")
	}
}

// match records every result, but only one replay of each sort, because replays are large.
func (s *surveyor) match(path string, sampled map[string]bool) {
	s.note(path, "visitor", "admin")
	m := get[wire.Match](s.t, s.admin(), "%s", path)
	faulted := slices.ContainsFunc(m.Players, func(p wire.Player) bool { return p.Fault != nil })
	deleted := slices.ContainsFunc(m.Players, func(p wire.Player) bool { return p.Bot == s.DeletedBot })
	if faulted {
		s.noteInJapanese(path)
	}
	sort := fmt.Sprint(m.Game, m.Kind, m.Status, len(m.Players), faulted, deleted)
	if sampled[sort] {
		return
	}
	sampled[sort] = true
	s.note(path+"/replay", "visitor")
	if m.Kind == "try" || m.Kind == "human" || faulted {
		s.note(path+"/exchanges", "visitor", "admin")
	}
}

var (
	links   = regexp.MustCompile(`href="(/[^"#]*)`)
	numbers = regexp.MustCompile(`\d+`)
)

// pages follows a visitor's links, and records the status of one address of each shape.
func (s *surveyor) pages() {
	seen := map[string]bool{"/": true}
	for queue := []string{"/"}; len(queue) > 0; queue = queue[1:] {
		s.record(question{Reader: "visitor", Path: queue[0]})
		_, page := s.server.request(s.t, queue[0], nil)
		for _, link := range links.FindAllStringSubmatch(page, -1) {
			address := html.UnescapeString(link[1])
			path, _, _ := strings.Cut(address, "?")
			shape := numbers.ReplaceAllString(path, "N")
			if !seen[shape] && !assetLink.MatchString(path) {
				seen[shape] = true
				queue = append(queue, address)
			}
		}
	}
}

// assetLink matches the addresses that hold a hash of their content.
var assetLink = regexp.MustCompile(`^/(static|assets)/|\.(css|js)$`)

func (r recording) write(t *testing.T, folder string) {
	file := must(os.Create(filepath.Join(folder, answersFile)))(t)
	packer := must(gzip.NewWriterLevel(file, gzip.BestCompression))(t)
	check(t, json.NewEncoder(packer).Encode(r))
	check(t, packer.Close())
	check(t, file.Close())
}
