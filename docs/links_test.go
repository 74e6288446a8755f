package docs_test

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/web/markdown"
)

var repository = os.DirFS("..")

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := fs.Glob(repository, pattern)
	if len(names) == 0 {
		t.Fatalf("nothing is at %s: %v", pattern, err)
	}
	return names
}

// page is a rendered file. Its links are those within the repository, as paths from its top.
type page struct {
	html  string
	links []string
}

// manual has the pages by their paths.
type manual map[string]page

func readManual(t *testing.T) manual {
	pages := manual{}
	for _, name := range slices.Concat(glob(t, "*.md"), glob(t, "docs/*.md"), glob(t, "internal/stub/languages/README.md")) {
		var links []string
		rendered, err := markdown.RenderManual([]byte(read(t, name)), func(address string) string {
			link, err := (&url.URL{Path: "/" + name}).Parse(address)
			if err != nil {
				t.Errorf("%s: %v", name, err)
			} else if !link.IsAbs() {
				links = append(links, strings.TrimSuffix(path.Clean(link.Path[1:])+"#"+link.Fragment, "#"))
			}
			return address
		})
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = page{rendered.HTML, links}
	}
	return pages
}

func (m manual) checkLink(t *testing.T, from, link string) {
	t.Helper()
	file, anchor, _ := strings.Cut(link, "#")
	if _, err := fs.Stat(repository, file); err != nil {
		t.Errorf("%s points at %s, which is not there", from, file)
	} else if anchor != "" && !strings.Contains(m[file].html, `id="`+anchor+`"`) {
		t.Errorf("%s points at %s, but that page has no such heading", from, link)
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := readManual(t)
	for name, p := range pages {
		for _, link := range p.links {
			pages.checkLink(t, name, link)
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	const index = "docs/README.md"
	listed := readManual(t)[index].links
	for _, name := range glob(t, "docs/*.md") {
		if name != index && !slices.Contains(listed, name) {
			t.Errorf("%s does not list %s", index, name)
		}
	}
}

func TestEveryPageThatTheCodeNamesExists(t *testing.T) {
	pages := readManual(t)
	mention := regexp.MustCompile(`\bdocs/[\w.-]+\.md(#[\w-]+)?`)
	// These hold what is built, downloaded or made up, and the Markdown here has links instead.
	skipped := []string{".git", "bin", "data", "dist", "docs", "node_modules", "testdata"}
	mentions := 0
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains(skipped, entry.Name()) {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		if content := read(t, name); strings.Contains(content, "docs/") {
			for _, link := range mention.FindAllString(content, -1) {
				pages.checkLink(t, name, link)
				mentions++
			}
		}
		return nil
	})
	if err != nil || mentions == 0 {
		t.Errorf("%d mentions were found: %v", mentions, err)
	}
}
