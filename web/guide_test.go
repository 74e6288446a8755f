package web_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

func TestTheGuide(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"yard"}, NoWorker: true})

	for _, language := range []string{"en", "ja"} {
		t.Run("every link leads somewhere in "+language, func(t *testing.T) {
			reader := newClient(t, s, nil)
			reader.header.Set("Accept-Language", language)
			pages := followTheGuide(t, reader)
			pages["/guide"].says(map[string]string{"en": "Your first bot", "ja": "最初のボット"}[language])
			if noted := strings.Contains(pages["/guide/limits"].body, "英語で表示"); noted != (language == "ja") {
				t.Errorf("a page in English says so to a reader of %s: %t", language, noted)
			}
		})
	}

	t.Run("other files are not served", func(t *testing.T) {
		for _, path := range []string{"competing.md", "competing.ja", "docs.go", "images", "images/none.png", "images/..%2Fcli.md"} {
			newClient(t, s, nil).get("/guide/" + path).is(404)
		}
	})

	t.Run("in a browser", func(t *testing.T) {
		// An admin's navigation is the longest.
		b := newBrowser(t, s, s.URL, s.Admin)
		b.Open(s.URL)
		b.Follow(`.masthead a[href="/guide"]`)
		b.WaitUntil(`[...document.images].every(picture => picture.naturalWidth > 0)`)
		checkFitsAPhone(t, b, "guide")
		b.Follow(`article a[href="/guide/workshop"]`)
		checkFitsAPhone(t, b, "guide-workshop")
		b.SetLook(browsertest.Look{Width: 375})
		if width := browsertest.Eval[int](b, "document.documentElement.scrollWidth"); width > 375 {
			t.Errorf("in English, the page is %d px wide", width)
		}
	})
}

// followTheGuide opens every page and picture that the guide leads to, checks each anchor, and returns them by path.
func followTheGuide(t *testing.T, reader *client) map[string]answer {
	opened := map[string]answer{}
	for waiting := []*url.URL{{Path: "/guide"}}; len(waiting) > 0; waiting = waiting[1:] {
		link := waiting[0]
		if _, seen := opened[link.Path]; !seen {
			opened[link.Path] = reader.get(link.Path).is(200)
			waiting = append(waiting, linksWithinTheGuide(t, link, opened[link.Path])...)
		}
		if link.Fragment != "" && !strings.Contains(opened[link.Path].body, `id="`+link.Fragment+`"`) {
			t.Errorf("%s has no #%s", link.Path, link.Fragment)
		}
	}
	return opened
}

func linksWithinTheGuide(t *testing.T, base *url.URL, page answer) (links []*url.URL) {
	for _, name := range []string{"href", "src"} {
		for _, element := range page.where(name, "") {
			address, _ := attribute(element, name)
			link := must(base.Parse(address))(t)
			if strings.HasPrefix(link.Path, "/guide") && link.Host == "" {
				links = append(links, link)
			}
		}
	}
	return links
}
