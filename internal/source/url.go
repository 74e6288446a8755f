package source

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/problem"
)

// Location is a place on GitHub. It holds no host: only the configured GitHub is ever asked.
type Location struct {
	Owner, Repository string
	// Gist is a gist's id. Owner and Repository are then empty.
	Gist string
	// Ref is a branch, tag or commit, or the first part of one whose name has slashes: only GitHub
	// knows where that ends and Path begins. Empty means the newest commit of the default branch.
	Ref string
	// Path names a file or folder. In a gist it is a file's name, or its anchor ("file-bot-py").
	Path string
}

// String returns a URL that ParseURL reads back as the same Location.
func (l Location) String() string {
	if l.Gist != "" {
		link := url.URL{Scheme: "https", Host: "gist.github.com", Path: strings.TrimSuffix("/"+l.Gist+"/"+l.Ref, "/"), Fragment: l.Path}
		return link.String()
	}
	link := url.URL{Scheme: "https", Host: "github.com", Path: "/" + l.Owner + "/" + l.Repository}
	if l.Ref != "" {
		link.Path += strings.TrimSuffix("/tree/"+l.Ref+"/"+l.Path, "/")
	}
	return link.String()
}

type urlPatterns struct{ name, gist, commit, scheme, lines *regexp.Regexp }

var patterns = sync.OnceValue(func() urlPatterns {
	return urlPatterns{
		name:   regexp.MustCompile(`^[\w.-]{1,100}$`),
		gist:   regexp.MustCompile(`^[0-9a-fA-F]{1,40}$`),
		commit: regexp.MustCompile(`^[0-9a-fA-F]{40}$`),
		// Everything before the host, and the colon after it in the ssh form.
		scheme: regexp.MustCompile(`(?i)^(?:git clone +)?(?:(?:git\+)?(?:https?|ssh|git):)?(?://)?(?:[^/@]*@)?([^/:?#]*)(?::\d+/|[:/]|$)`),
		lines:  regexp.MustCompile(`-L\d+(C\d+)?(-L\d+(C\d+)?)?$`),
	}
})

// ParseURL reads the address of a GitHub repository, folder, file, commit or gist.
func ParseURL(raw string) (Location, error) {
	text := strings.TrimFunc(raw, func(c rune) bool { return unicode.IsSpace(c) || isOddSpace(c) || strings.ContainsRune(`<>"'`+"`", c) })
	start := patterns().scheme.FindStringSubmatch(text)
	if start == nil || len(text) > 2048 {
		return Location{}, notGitHub(raw)
	}
	rest, fragment, _ := strings.Cut(text[len(start[0]):], "#")
	rest, _, _ = strings.Cut(rest, "?")
	rest, fragment = unescape(rest), unescape(fragment)
	parts := strings.FieldsFunc(rest, func(c rune) bool { return c == '/' })

	var location Location
	var ok bool
	switch strings.TrimPrefix(strings.ToLower(start[1]), "www.") {
	case "github.com":
		location, ok = parseRepository(parts)
	case "raw.githubusercontent.com", "raw.github.com":
		location, ok = parseRepository(slices.Insert(parts, min(len(parts), 2), "raw"))
	case "gist.github.com", "gist.githubusercontent.com":
		location, ok = parseGist(parts, fragment)
	case "git.io", "bit.ly", "t.co", "tinyurl.com", "goo.gl", "is.gd", "ow.ly", "x.gd":
		return Location{}, problem.New(problem.Invalid,
			"%.200q is a shortened URL, and those are not followed: open it and copy the github.com address", raw)
	default:
		return Location{}, notGitHub(raw)
	}
	if slices.Contains(parts, "..") {
		return Location{}, outsideFolder(rest)
	}
	if all := rest + fragment; !ok || slices.Contains(parts, ".") || !utf8.ValidString(all) || strings.ContainsFunc(all, unicode.IsControl) {
		return Location{}, problem.New(problem.Invalid,
			"%.200q is not the URL of a GitHub repository, folder, file, commit or gist: it should look like https://github.com/OWNER/REPOSITORY",
			raw)
	}
	return location, nil
}

// unescape leaves alone a percent sign that somebody typed as itself.
func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

func parseRepository(parts []string) (l Location, ok bool) {
	if len(parts) < 2 {
		return l, false
	}
	l.Owner, l.Repository = parts[0], strings.TrimSuffix(parts[1], ".git")
	if !patterns().name.MatchString(l.Owner) || !patterns().name.MatchString(l.Repository) ||
		strings.Trim(l.Repository, ".") == "" || strings.HasSuffix(l.Repository, ".git") {
		return l, false
	}
	if len(parts) == 2 {
		return l, true
	}
	kind, rest := parts[2], parts[3:]
	switch {
	case slices.Contains([]string{"tree", "blob", "raw", "blame", "edit", "commit", "commits"}, kind):
	case kind == "releases" && len(rest) > 1 && rest[0] == "tag":
		rest = rest[1:]
	case kind == "archive" && len(rest) > 0:
		rest = strings.Split(strings.TrimSuffix(strings.TrimSuffix(strings.Join(rest, "/"), ".zip"), ".tar.gz"), "/")
		if last := rest[len(rest)-1]; strings.Trim(last, ".") == "" {
			return l, false
		}
	default:
		return l, false
	}
	for len(rest) > 2 && rest[0] == "refs" && (rest[1] == "heads" || rest[1] == "tags") {
		rest = rest[2:]
	}
	if len(rest) > 0 {
		l.Ref, l.Path = rest[0], strings.Join(rest[1:], "/")
	}
	return l, true
}

// parseGist reads [OWNER/]ID[/raw][/REVISION][/FILE].
func parseGist(parts []string, fragment string) (l Location, ok bool) {
	isID := func(part string) bool { return patterns().gist.MatchString(strings.TrimSuffix(part, ".git")) }
	if len(parts) > 1 && isID(parts[1]) && !patterns().commit.MatchString(parts[1]) {
		parts = parts[1:]
	}
	if len(parts) == 0 || !isID(parts[0]) {
		return l, false
	}
	l.Gist, parts = strings.TrimSuffix(parts[0], ".git"), parts[1:]
	isRaw := len(parts) > 0 && parts[0] == "raw"
	if isRaw {
		parts = parts[1:]
	}
	if len(parts) > 0 && patterns().commit.MatchString(parts[0]) {
		l.Ref, parts = parts[0], parts[1:]
	}
	if strings.HasPrefix(fragment, "gistcomment-") {
		fragment = ""
	}
	if isRaw {
		fragment = cmp.Or(strings.Join(parts, "/"), fragment)
	}
	l.Path = fragment
	return l, true
}

func notGitHub(raw string) error {
	return problem.New(problem.Invalid,
		"%.200q is not a GitHub URL: give one like https://github.com/OWNER/REPOSITORY, or paste or upload the code", raw)
}
