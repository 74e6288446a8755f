package source_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

const sha = "0123456789abcdef0123456789abcdef01234567"

func at(ref, path string) source.Location {
	return source.Location{Owner: "me", Repository: "pac.man", Ref: ref, Path: path}
}

var goodURLs = map[string]source.Location{
	"https://github.com/me/pac.man":                                     at("", ""),
	"github.com/me/pac.man/":                                            at("", ""),
	" <HTTP://WWW.GitHub.com/me/pac.man.git>\u3000\n":                   at("", ""),
	"https://github.com/me/pac.man?tab=readme-ov-file#readme":           at("", ""),
	"git@github.com:me/pac.man.git":                                     at("", ""),
	"ssh://git@github.com:22/me/pac.man.git":                            at("", ""),
	"git clone https://github.com/me/pac.man.git":                       at("", ""),
	"https://github.com/me/pac.man/tree/main/src/":                      at("main", "src"),
	"https://github.com/me/pac.man/tree/feature/gold":                   at("feature", "gold"),
	"https://github.com/me/pac.man/blob/main/a%20b/C%23/bot.py#L10-L12": at("main", "a b/C#/bot.py"),
	"https://github.com/me/pac.man/blob/main/100% sure/ボット.py?plain=1":  at("main", "100% sure/ボット.py"),
	"https://github.com/me/pac.man/blob/main/c++/bot.cpp":               at("main", "c++/bot.cpp"),
	"https://github.com/me/pac.man/raw/main/bot.py":                     at("main", "bot.py"),
	"raw.githubusercontent.com/me/pac.man/refs/heads/main/bot.py":       at("main", "bot.py"),
	"https://github.com/me/pac.man/commit/" + sha + "#diff-1":           at(sha, ""),
	"https://github.com/me/pac.man/releases/tag/v1":                     at("v1", ""),
	"https://github.com/me/pac.man/archive/refs/heads/main.zip":         at("main", ""),
	"https://gist.github.com/abc123":                                    {Gist: "abc123"},
	"gist.github.com/cafe/abc123.git":                                   {Gist: "abc123"},
	"https://gist.github.com/me/abc123/" + sha + "#file-bot-py":         {Gist: "abc123", Ref: sha, Path: "file-bot-py"},
	"https://gist.githubusercontent.com/me/abc123/raw/" + sha + "/b.py": {Gist: "abc123", Ref: sha, Path: "b.py"},
}

var badURLs = map[string]string{
	"":                                      "not a GitHub URL",
	"https://gitlab.com/me/bot":             "not a GitHub URL",
	"https://github.com.example.org/me/bot": "not a GitHub URL",
	"https://github.com@example.org/me/bot": "not a GitHub URL",
	"https://example.org/github.com/me/bot": "not a GitHub URL",
	"file:///github.com/me/bot":             "not a GitHub URL",
	"https://git.io/abc":                    "shortened URL",
	"https://github.com/me":                 "should look like",
	"https://github.com/me/bot/issues/1":    "should look like",
	"https://github.com/me/a%3Fb":           "should look like",
	"github.com/me/bot/tree/main/a%00b":     "should look like",
	"github.com/me/bot/tree/%2e%2e/%2e%2e":  "leaves the submission's folder",
}

func wantProblem(t *testing.T, err error, words string) {
	t.Helper()
	if p := problem.From(err); p == nil || !strings.Contains(p.Message.EN, words) || strings.Contains(p.Message.JA, "%!") {
		t.Errorf("got %v, want a problem with %q", err, words)
	}
}

func TestParseURL(t *testing.T) {
	for url, want := range goodURLs {
		if got, err := source.ParseURL(url); got != want || err != nil {
			t.Errorf("%q: got %+v, %v; want %+v", url, got, err, want)
		}
	}
	for url, words := range badURLs {
		t.Run(url, func(t *testing.T) {
			_, err := source.ParseURL(url)
			wantProblem(t, err, words)
		})
	}
}

// Whatever is accepted cannot climb out of its place in an API path, and survives being stored as text.
func FuzzParseURL(f *testing.F) {
	for url := range goodURLs {
		f.Add(url)
	}
	for url := range badURLs {
		f.Add(url)
	}
	f.Fuzz(func(t *testing.T, url string) {
		l, err := source.ParseURL(url)
		if err != nil {
			// A refusal quotes its input, in which wantProblem would take "%!" for a broken format.
			if problem.From(err) == nil || !strings.Contains(url, "%") {
				wantProblem(t, err, "")
			}
			return
		}
		names := []string{l.Owner, l.Repository, l.Gist, l.Ref}
		for _, name := range names {
			if name != "" && (name == "." || !fs.ValidPath(name) || strings.Contains(name, "/")) {
				t.Errorf("%q gives %+v", url, l)
			}
		}
		if strings.ContainsAny(strings.Join(names[:3], ""), `?#%\`) {
			t.Errorf("%q gives %+v", url, l)
		}
		if again, err := source.ParseURL(l.String()); again != l && len(l.String()) <= 2048 {
			t.Errorf("%q gives %+v, but its own URL gives %+v, %v", url, l, again, err)
		}
	})
}
