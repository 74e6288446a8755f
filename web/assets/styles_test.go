package assets_test

import (
	"bytes"
	"io/fs"
	"path"
	"testing"

	"github.com/botarena/botarena/web/assets"
)

func TestEveryPartOfAStyleSheetIsServedWithIt(t *testing.T) {
	parts, err := fs.Glob(assets.Files, "static/css/*/*.css")
	if err != nil || len(parts) == 0 {
		t.Fatalf("found the parts %v: %v", parts, err)
	}
	for _, name := range parts {
		part, err := assets.Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		sheet, err := assets.Read(assets.Files, path.Dir(name)+".css")
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(sheet, part) || bytes.Contains(sheet, []byte("@import")) {
			t.Errorf("%s is not joined to its style sheet", name)
		}
	}
}
