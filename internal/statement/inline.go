package statement

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// join keeps two marks of the same kind apart, which would otherwise be read as one.
func join(line *strings.Builder, next string) {
	if next != "" && strings.ContainsAny(next[:1], "`*") && strings.HasSuffix(line.String(), next[:1]) {
		line.WriteString("\u2060")
	}
	line.WriteString(next)
}

func (c converter) inlineContent(parent *html.Node) string {
	var line strings.Builder
	for node := range parent.ChildNodes() {
		join(&line, c.inline(node))
	}
	return line.String()
}

var (
	marks    = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&!]")
	unspaced = strings.NewReplacer("\n", " ", "\r", " ")
)

func escape(text string) string { return marks.ReplaceAllString(unspaced.Replace(text), `\$0`) }

func (c converter) inline(node *html.Node) string {
	switch {
	case isUnseen(node):
		return ""
	case node.Type == html.TextNode:
		return escape(node.Data)
	case isDivider(node):
		return " " + c.inlineContent(node) + " "
	case hasClass(node, "statement-lineno"):
		return emphasised(c.inlineContent(node), "**")
	}
	switch node.Data {
	case "br":
		return "\n"
	case "img":
		return c.picture(node)
	case "a":
		return link(c.inlineContent(node), attribute(node, "href"))
	case "const", "var", "action", "keyword", "code", "tt", "kbd", "samp":
		return code(plainText(node))
	case "b", "strong":
		return emphasised(c.inlineContent(node), "**")
	case "i", "em":
		return emphasised(c.inlineContent(node), "*")
	case "sup":
		return "^" + c.inlineContent(node)
	default:
		return c.inlineContent(node)
	}
}

// emphasised marks the words only, as Markdown does not take a mark between punctuation and a letter.
func emphasised(text, mark string) string {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	start := strings.IndexFunc(text, isWord)
	if start < 0 || strings.ContainsAny(text, "`*[\n") {
		return text
	}
	end := len(strings.TrimRightFunc(text, func(r rune) bool { return !isWord(r) }))
	return text[:start] + mark + text[start:end] + mark + text[end:]
}

func code(text string) string {
	words := oneLine(text)
	if words == "" {
		return unspaced.Replace(text)
	}
	mark := "`" + backticksFor(words)
	if len(mark) > 1 {
		words = " " + words + " "
	}
	before := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	after := text[len(strings.TrimRightFunc(text, unicode.IsSpace)):]
	return unspaced.Replace(before + mark + words + mark + after)
}

var backticks = regexp.MustCompile("`+")

// backticksFor returns the longest run of them in a text, which its marks must outdo.
func backticksFor(text string) string {
	return slices.Max(append(backticks.FindAllString(text, -1), ""))
}

func plainText(parent *html.Node) string {
	var text strings.Builder
	for node := range parent.ChildNodes() {
		switch {
		case isUnseen(node):
		case node.Type == html.TextNode:
			text.WriteString(node.Data)
		case node.Data == "br":
			text.WriteByte('\n')
		default:
			text.WriteString(plainText(node))
		}
	}
	return text.String()
}

// webAddress returns "" for anything but a page on the web.
func webAddress(raw string) string {
	address, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || address.Host == "" {
		return ""
	}
	address.Scheme = cmp.Or(address.Scheme, "https")
	if address.Scheme != "https" && address.Scheme != "http" {
		return ""
	}
	return strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C", "|", "%7C").Replace(address.String())
}

func link(text, address string) string {
	address = webAddress(address)
	if address == "" || oneLine(text) == "" || strings.Contains(text, "](http") {
		return text
	}
	return "[" + oneLine(text) + "](" + address + ")"
}

// badge matches the emblems of CodinGame's own leagues, which say nothing about a game.
var badge = regexp.MustCompile(`/league_\w+\.png$`)

// picture links to one on another site, since the site's pages load nothing from elsewhere.
func (c converter) picture(node *html.Node) string {
	description := escape(oneLine(attribute(node, "alt")))
	address, err := url.Parse(strings.TrimSpace(attribute(node, "src")))
	if err != nil || badge.MatchString(address.Path) {
		return description
	}
	if published := c.publish(address); published != "" {
		return "![" + description + "](" + published + ")"
	}
	if address.Host == "" {
		return description
	}
	return " " + link(`\[`+cmp.Or(description, "picture")+`\]`, address.String()) + " "
}
