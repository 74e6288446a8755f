package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// A missing translation passes. `make translations` lists those.
func TestCataloguesFitTheSource(t *testing.T) {
	t.Parallel()
	if err := run("../../..", false, "", io.Discard); err != nil {
		t.Error(err)
	}
}

// smallProgram has a text in each of the ways that the source has them.
func smallProgram(t *testing.T, page, catalogue string) (root string) {
	t.Helper()
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"cmd/main.go": "package main",
		"internal/locale/locale.go": `package locale
			func New(english string) {}
			func Sprintf(english string, args ...any) {}`,
		"web/page.go": `package web
			import ("fmt"; "github.com/botarena/botarena/internal/locale")
			func (f form) refuse(field int, english string, args ...any) { locale.Sprintf(english, args...) }
			func page(f form, name string) {
				note := func(english string) { locale.New(english) }
				note("100% sure")
				f.refuse(1, "%.40q is " + "over %d", name, 3)
				fmt.Sprintf("not a text")
				` + page + `
			}`,
		"web/page.js":                "// t(anything)\nshow(t('say \"%s\"', word), format(other));",
		catalogueFolder + "/ja.json": catalogue,
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	root = t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestMissingTranslationsAreListed(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	root := smallProgram(t, "", `{"texts": {"%.40q is over %d": "%[2]dを超えた%.40[1]q"}}`)
	const want = `web/page.go:6: ja.json lacks "100% sure"
web/page.js:2: ja.json lacks "say \"%s\""
ja.json lacks 2 of 3 translations
`
	if err := run(root, false, "", &out); err != nil || out.String() != want {
		t.Errorf("it says %q, %v; want %q", out.String(), err, want)
	}
}

func TestFlawsAreErrors(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ page, catalogue, want string }{
		{"", `{"texts": {"gone": "削除"}}`, `no longer has "gone"`},
		{"", `{"scripts": {"100% sure": "確実"}}`, "no longer has"},
		{"", `{"texts": {"%.40q is over %d": "%.40q"}}`, "must have the verbs"},
		{"", `{"texts": {"%.40q is over %d": "%[2]d"}}`, "must have the verbs"},
		{"", `{"texts": {"%.40q is over %d": "%d %.40q"}}`, "must have the verbs"},
		{"", `{"texts": {"%.40q is over %d": "%q %d"}}`, "must have the verbs"},
		{"", `{"texts": {"%.40q is over %d": "%.40q %d %d"}}`, "must have the verbs"},
		{"", `{"scripts": {"say \"%s\"": "%d"}}`, "must have the verbs"},
		{"locale.New(name)", `{}`, "web/page.go:9: a text must be a literal"},
	} {
		err := run(smallProgram(t, c.page, c.catalogue), false, "", io.Discard)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: %v, want %q", c.page, c.catalogue, err, c.want)
		}
	}
}

func TestUpdateKeepsTranslationsAndAddStartsALanguage(t *testing.T) {
	t.Parallel()
	root := smallProgram(t, "", `{"texts": {"gone": "削除", "100% sure": "100%確実"}}`)
	if err := run(root, true, "fr", io.Discard); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"ja.json": `"100% sure": "100%確実"`, "fr.json": `"name": "français"`} {
		content, err := os.ReadFile(filepath.Join(root, catalogueFolder, name))
		got := string(content)
		if err != nil || !strings.Contains(got, want) || !strings.Contains(got, `"%.40q is over %d": ""`) || strings.Contains(got, "gone") {
			t.Errorf("%s holds %s, %v", name, got, err)
		}
	}
	for _, refused := range []string{"ja", "en", "French", "pt-BR"} {
		if err := run(root, false, refused, io.Discard); err == nil {
			t.Errorf("%s was added", refused)
		}
	}
}
