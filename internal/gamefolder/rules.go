package gamefolder

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
)

const publicFolder = "public/"

// linkPattern matches the start of a Markdown link's or picture's address, and then the address.
var linkPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(\]\([ \t]*|^ {0,3}\[[^\]\n]+\]:[ \t]*)(<[^>\n]+>|(?:[^\s()]|\([^\s()]*\))+)`)
})

// readRules gives every language a page: its own, or else the English or the only one.
func (l *loader) readRules() {
	paths := l.top.translations("rules")
	if _, usual := l.files["rules.md"]; usual && len(paths) == 0 {
		paths[locale.English] = "rules.md"
	}
	pages := map[locale.Language]string{}
	published := map[string]string{}
	for _, language := range slices.Sorted(maps.Keys(paths)) {
		if name := l.existing(l.top, "rules", paths[language]); name != "" {
			pages[language] = l.publishLinks(string(l.text("rules", name)), path.Dir(name), published)
		}
	}
	rules := locale.Given(pages)
	for _, language := range locale.Languages() {
		l.put("rules."+string(language)+".md", []byte(rules.In(language)))
	}
}

// publishLinks points the rules' links to the game's files at copies under public/, the only files that
// the site serves. Published maps a file to its copy.
func (l *loader) publishLinks(markdown, folder string, published map[string]string) string {
	return linkPattern().ReplaceAllStringFunc(markdown, func(link string) string {
		parts := linkPattern().FindStringSubmatch(link)
		name := path.Join(folder, localPath(parts[2]))
		content, found := l.files[name]
		if !found || source.CheckData(name, content) != nil {
			return link
		}
		if published[name] == "" {
			published[name] = l.publicName(name)
			l.put(published[name], content)
		}
		return parts[1] + published[name]
	})
}

// localPath returns the path in a link's address, or "" if it leads to another site.
func localPath(address string) string {
	address = strings.ReplaceAll(strings.Trim(address, "<>"), `\`, "/")
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return source.Composed(address)
	case parsed.Scheme != "" || parsed.Host != "":
		return ""
	default:
		return source.Composed(parsed.Path)
	}
}

// publicName needs no escaping in a link, and is not yet taken.
func (l *loader) publicName(name string) string {
	plain := strings.Map(func(r rune) rune {
		if r == '.' || ValidName(string(r)) {
			return r
		}
		return '-'
	}, path.Base(name))
	// A page or a script of the game's must not become one of the site's.
	if game.PictureType(name) == "" && !slices.Contains([]string{".pdf", ".zip", ".txt"}, strings.ToLower(path.Ext(name))) {
		plain += ".txt"
	}
	public := publicFolder + plain
	for n := 2; l.layout[public] != nil; n++ {
		public = fmt.Sprintf("%s%d-%s", publicFolder, n, plain)
	}
	return public
}

// Omissions lists what contestants will miss in a game that can be hosted all the same.
func Omissions(g *game.Game) []locale.Text {
	var omissions []locale.Text
	add := func(omission locale.Text) {
		if !slices.Contains(omissions, omission) {
			omissions = append(omissions, omission)
		}
	}
	for _, language := range locale.Languages() {
		rules, _ := locale.ReadMarkdown(g.Files, "rules", language) // none reads as empty
		if strings.TrimSpace(string(rules)) == "" {
			add(locale.New(`The game has no rules for contestants to read: name a Markdown file as "rules".`))
		}
		for _, link := range linkPattern().FindAllStringSubmatch(string(rules), -1) {
			address, _, _ := strings.Cut(strings.Trim(link[2], "<>"), "?")
			if _, err := fs.Stat(g.Files, address); err != nil && game.PictureType(address) != "" {
				add(locale.Sprintf("The rules link to the picture %q, which is not in the game's folder, so the site cannot show it.", address))
			}
		}
	}
	if starters, _ := fs.ReadDir(g.Files, "starters"); len(starters) == 0 {
		add(locale.New("The game has no starter bots: a stub.txt gives it one in every language."))
	}
	return omissions
}
