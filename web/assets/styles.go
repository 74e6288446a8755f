package assets

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
)

var importRule = regexp.MustCompile(`(?m)^@import "([^"]+)";$`)

// Read returns a file as it is served. A style sheet gets the text of those that it imports, so that a page needs one
// request for it, and an offline page none. A sheet that is imported cannot import others.
func Read(files fs.FS, name string) ([]byte, error) {
	content, err := fs.ReadFile(files, name)
	if err != nil || path.Ext(name) != ".css" {
		return content, err
	}
	var joined []byte
	copied := 0
	for _, rule := range importRule.FindAllSubmatchIndex(content, -1) {
		part, err := fs.ReadFile(files, path.Join(path.Dir(name), string(content[rule[2]:rule[3]])))
		if err != nil {
			return nil, fmt.Errorf("join the parts of %s: %w", name, err)
		}
		joined = append(append(joined, content[copied:rule[0]]...), part...)
		copied = rule[1]
	}
	return append(joined, content[copied:]...), nil
}
