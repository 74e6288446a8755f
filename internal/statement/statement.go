// Package statement turns a stranger's HTML into Markdown. Only the text, its structure, its links and its
// pictures come through: no script, style or attribute does, so the site shows it in its own colours.
package statement

import (
	"bytes"
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/net/html"
)

// MaxBytes is the size of the largest page.
const MaxBytes = 1 << 20

// Publish returns the address at which the site serves a picture, or "" if it does not have it.
type Publish func(address *url.URL) string

// Markdown converts a page or a fragment of one, in UTF-8.
func Markdown(page []byte, publish Publish) (string, error) {
	if len(page) > MaxBytes {
		return "", fmt.Errorf("it is larger than %d MiB", MaxBytes>>20)
	}
	tree, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return "", err
	}
	c := converter{publish: publish, topHeading: topHeading(tree)}
	blocks := c.blocks(tree)
	if len(blocks) == 0 {
		return "", nil
	}
	return strings.Join(blocks, "\n\n") + "\n", nil
}

type converter struct {
	publish Publish
	// topHeading is the level that becomes 2, from which the site makes a page's contents.
	topHeading int
}
