package source_test

import (
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/source/githubtest"
)

func fetch(t *testing.T, server *githubtest.Server, token, url string) (source.Fetched, error) {
	t.Helper()
	return clientOf(t, server, token).Fetch(t.Context(), locationOf(t, url))
}

func clientOf(t *testing.T, server *githubtest.Server, token string) *source.GitHub {
	t.Helper()
	client, err := source.NewGitHub(server.URL, token)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func locationOf(t *testing.T, url string) source.Location {
	t.Helper()
	location, err := source.ParseURL(url)
	if err != nil {
		t.Fatal(err)
	}
	return location
}

func TestFetchPinsACommit(t *testing.T) {
	server := githubtest.New(t)
	repository := server.Repository("me/old")
	commits := map[string]string{}
	for _, push := range [][2]string{{"trunk", "first"}, {"trunk", "second"}, {"feature/gold", "gold"}, {"feature/golden", "golden"}, {"issue#1/50%", "odd"}} {
		commits[push[1]] = repository.Push(push[0], map[string]string{"C# no/bot.py": push[1], "link": githubtest.Link("/etc")})
	}
	repository.Tag("release/1", commits["first"])
	repository.Rename("us/new")
	const file = "C%23%20no/bot.py"
	for _, c := range []struct{ url, version, entry string }{
		{"github.com/us/new", "second", ""},
		{"github.com/me/old", "second", ""},
		{"github.com/me/old/blob/feature/gold/" + file + "#L1", "gold", "C# no/bot.py"},
		{"github.com/us/new/tree/feature/golden", "golden", ""},
		{"github.com/us/new/tree/issue%231/50%25/C%23%20no", "odd", "C# no/"},
		{"github.com/us/new/tree/release/1/C%23%20no/", "first", "C# no/"},
		{"github.com/us/new/commit/" + commits["first"][:7], "first", ""},
		{"github.com/us/new/blob/" + commits["first"][:7] + "/" + file, "first", "C# no/bot.py"},
		{"raw.githubusercontent.com/us/new/" + commits["gold"] + "/" + file, "gold", "C# no/bot.py"},
		{"github.com/us/new/blob/HEAD/" + file, "second", "C# no/bot.py"},
	} {
		for _, token := range []string{"", "secret"} {
			got, err := fetch(t, server, token, c.url)
			if err != nil || got.Commit != commits[c.version] || got.Entry != c.entry || string(got.Files["C# no/bot.py"]) != c.version {
				t.Errorf("%s with token %q: got %q at %s, %v", c.url, token, got.Entry, got.Commit, err)
			}
		}
	}
	for _, request := range server.Requests() {
		if request.IsDownload && request.HasToken {
			t.Errorf("the token was sent for %s", request.Path)
		}
	}
}

func TestFetchGist(t *testing.T) {
	server := githubtest.New(t)
	first := server.Gist("abc123", map[string]string{"My Bot.py": "first"})
	long := strings.Repeat("a", source.MaxFileBytes)
	latest := server.Gist("abc123", map[string]string{"My Bot.py": "# \x95\x5c", "long.py": long})
	got, err := fetch(t, server, "", "gist.github.com/me/abc123#file-my-bot-py-L3")
	if err != nil || got.Commit != latest || got.Entry != "My Bot.py" || string(got.Files[got.Entry]) != "# \x95\x5c" || string(got.Files["long.py"]) != long {
		t.Errorf("got %.50q at %s, %v", got.Files, got.Commit, err)
	}
	server.RetireFirstVersion()
	server.Gist("def", map[string]string{"bot.py": "old"})
	latest = server.Gist("def", map[string]string{"bot.py": "code", "games.log": long + long})
	got, err = fetch(t, server, "", "gist.github.com/def")
	if err != nil || got.Commit != latest || string(got.Files["bot.py"]) != "code" {
		t.Errorf("got %.50q at %s, %v", got.Files, got.Commit, err)
	}
	got, err = fetch(t, server, "", "gist.github.com/me/abc123/"+first)
	if err != nil || got.Commit != first || string(got.Files["My Bot.py"]) != "first" {
		t.Errorf("got %.50q at %s, %v", got.Files, got.Commit, err)
	}
}

func TestFetchNamesTheCause(t *testing.T) {
	server := githubtest.New(t)
	server.Repository("me/empty")
	server.PrivateRepository("me/private").Push("main", map[string]string{"bot.py": "secret"})
	server.Repository("me/taken-down").Block()
	server.Repository("me/bot").Push("main", map[string]string{
		"link": githubtest.Link("src"), "lfs.py": "version https://git-lfs.github.com/spec/v1\n", "large.py": strings.Repeat("a", source.MaxFileBytes+1),
	})
	server.Gist("b16", map[string]string{"large.py": strings.Repeat("a", source.MaxFileBytes+1)})
	for url, words := range map[string]string{
		"github.com/me/absent":                    "was not found, or is private",
		"github.com/me/private":                   "was not found, or is private",
		"github.com/me/empty":                     "is empty",
		"github.com/me/taken-down":                "blocked access",
		"github.com/me/bot/tree/gone/src":         `commit "gone" was not found`,
		"github.com/me/bot/blob/main/gone.py":     `"gone.py" was not found`,
		"github.com/me/bot/blob/main/link":        "symbolic link",
		"github.com/me/bot/blob/main/link/bot.py": "symbolic link",
		"github.com/me/bot/blob/main/lfs.py":      "LFS pointer",
		"github.com/me/bot/blob/main/large.py":    "1 MiB",
		"gist.github.com/dead":                    "gist dead was not found",
		"gist.github.com/b16#file-large-py":       "1 MiB",
	} {
		for _, token := range []string{"", "secret"} {
			_, err := fetch(t, server, token, url)
			wantProblem(t, err, words)
		}
	}
}
