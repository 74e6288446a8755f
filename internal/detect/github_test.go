package detect_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/source/githubtest"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// fetchBot does what a worker does with a URL.
func fetchBot(t *testing.T, server *githubtest.Server, token, url string) (*detect.Result, error) {
	t.Helper()
	location, parseErr := source.ParseURL(url)
	client, clientErr := source.NewGitHub(server.URL, token)
	if err := errors.Join(parseErr, clientErr); err != nil {
		t.Fatal(err)
	}
	languages, request := toolchaintest.Languages(t), pacmanRequest(nil)
	fetched, err := client.FetchWanted(t.Context(), location, source.Wanted{Rank: detect.Rank(languages, request.Game)})
	if err != nil {
		return nil, err
	}
	request.Files, request.Entry, request.Load = fetched.Files, fetched.Entry, fetched.Load
	return detect.Bot(languages, request)
}

func smallBotAmong(others map[string]string) map[string]string {
	others["contests/C# & pacman/bot.py"] = "import geometry\nw = open('net..v2.bin')\ninput()\nprint('MOVE', pellet)"
	others["contests/C# & pacman/net..v2.bin"] = strings.Repeat("\x00\x01", 1<<20)
	others["shared/geometry.py"] = "def gap(): pass"
	return others
}

func wantSmallBot(t *testing.T, found *detect.Result, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	weights := "contests/C# & pacman/net..v2.bin"
	if !slices.Equal(found.Code, []string{"contests/C# & pacman/bot.py", "shared/geometry.py"}) || !slices.Equal(found.Data, []string{weights}) || len(found.Files[weights]) != 2<<20 {
		t.Errorf("got %+v", found.Selection)
	}
}

func TestASmallBotInAHugeRepositoryIsFetchedWithoutTheRest(t *testing.T) {
	t.Parallel()
	video := make([]byte, source.MaxArchiveBytes+1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(video)
	others := map[string]string{"a/video.mp4": string(video)}
	for i := range 30 {
		others[fmt.Sprintf("puzzles/%d/main.py", i)] = "print(input())"
	}
	server := githubtest.New(t)
	server.Repository("me/all").Push("main", smallBotAmong(others))

	const folder = "/tree/main/contests/C%23%20&%20pacman"
	for _, inside := range []string{folder, folder + "/bot.py", ""} {
		before := len(server.Requests())
		found, err := fetchBot(t, server, "secret", "github.com/me/all"+inside)
		wantSmallBot(t, found, err)
		if !slices.Contains(found.LeftOut, "a/") {
			t.Errorf("%q is listed as left out", found.LeftOut)
		}
		for _, request := range server.Requests()[before:] {
			if strings.Contains(request.Path, "/archive/") || strings.Contains(request.Path, "video") || inside != "" && strings.Contains(request.Path, "puzzles") {
				t.Errorf("for %q, %s was downloaded", inside, request.Path)
			}
		}
	}
	// Without a token the size is not known beforehand, so the archive is begun and given up.
	found, err := fetchBot(t, server, "", "github.com/me/all")
	wantSmallBot(t, found, err)

	server.Fail(githubtest.Failure{Path: "geometry.py", Status: http.StatusServiceUnavailable})
	if _, err := fetchBot(t, server, "secret", "github.com/me/all"+folder); !errors.As(err, new(*source.RetryError)) {
		t.Errorf("when an import cannot be downloaded, got %v", err)
	}

	server.LimitListings(10)
	found, err = fetchBot(t, server, "secret", "github.com/me/all")
	wantSmallBot(t, found, err)
	found, err = fetchBot(t, server, "secret", "github.com/me/all"+folder)
	if err != nil || len(found.Data) != 1 {
		t.Errorf("from a listing of its folder alone, got %+v, %v", found, err)
	}
}

func TestFilesThatArchivesLeaveOutAreFetched(t *testing.T) {
	server := githubtest.New(t)
	repository := server.Repository("me/all")
	repository.Push("main", smallBotAmong(map[string]string{".gitattributes": "/shared export-ignore\n"}))
	found, err := fetchBot(t, server, "", "github.com/me/all")
	wantSmallBot(t, found, err)

	repository.Push("main", smallBotAmong(map[string]string{".gitattributes": "contests export-ignore\n.gitattributes export-ignore\n"}))
	found, err = fetchBot(t, server, "", "github.com/me/all/blob/main/contests/C%23%20&%20pacman/bot.py")
	wantSmallBot(t, found, err)
}
