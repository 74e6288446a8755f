package web_test

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/source"
)

const submitPath = "/contests/pacman/submit"

func idIn(t *testing.T, address string) int64 {
	address, _, _ = strings.Cut(address, "?")
	return must(strconv.ParseInt(path.Base(address), 10, 64))(t)
}

func (s *site) refusals(t *testing.T) {
	c := newClient(t, s.Server, s.other)
	c.get(submitPath).is(200).holds("source", s.Starter("pacman", "cpp"), "bot", "other", "division", "wood2", "public", "no")
	c.get("/contests/yard/submit?starter=ruby").is(200).holds("source", s.Starter("yard", "ruby"), "division", "mrx,police")

	typed := []string{"bot", "mine", "division", "bronze", "language", "python", "public", "yes", "seed", "12x"}
	code := "\n" + hostileText + "\nprint(input())\n"
	for _, refusal := range []struct {
		status int
		says   string
		fields []string
		files  []string
	}{
		{422, "The source is empty", []string{"origin", "paste", "source", " "}, nil},
		{413, "1 MiB", []string{"origin", "paste", "source", strings.Repeat("#", source.MaxFileBytes+1)}, nil},
		{422, "not a GitHub URL", []string{"origin", "url", "url", "https://example.invalid/bot", "source", code}, nil},
		{422, "Choose a file", []string{"origin", "upload", "source", code}, nil},
		{413, "big.py", []string{"origin", "upload"}, []string{"@big.py", strings.Repeat("#", source.MaxFileBytes+1)}},
		{413, "64 MiB", []string{"origin", "upload"}, []string{"@huge.zip", strings.Repeat("#", source.MaxArchiveBytes+1)}},
		{422, "Two files are named", []string{"origin", "upload"}, []string{"@a.py", code, "@a.py", code}},
		{422, "is not among the files", []string{"origin", "upload", "entry", "c.py"}, []string{"@a.py", code, "@b.py", code}},
		{422, "A seed is a whole number", []string{"origin", "paste", "source", code}, []string{"intent", "try"}},
	} {
		fields := slices.Concat(refusal.fields, typed)
		c.upload(submitPath, append(refusal.files, fields...)...).is(refusal.status).says(refusal.says).holds(fields...)
	}
	c.upload(submitPath, "source", code, "bot", "a/b").is(422).says("The bot's name").holds("source", code, "bot", "a/b")
	newClient(t, s.Server, nil).upload(submitPath, "source", code).is(401).says("Log in in another tab").holds("source", code)
	c.upload(submitPath, "origin", "paste", "source", chattyBot, "intent", "check").is(200).says("Python")
	if bots := must(s.Store.BotsOf(t.Context(), s.other.ID))(t); len(bots) > 0 {
		t.Errorf("refusals and checks made the bots %v", bots)
	}
}

func (s *site) origins(t *testing.T) {
	user := s.User("uploader")
	c, starter := newClient(t, s.Server, user), s.Starter("pacman", "python")

	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	for name, text := range map[string]string{"bot/one.py": starter, "bot/two.py": "import helper\n" + starter, "bot/helper.py": "# \x93\xfa\x96\x7b\x8c\xea\r\n"} {
		must(io.WriteString(must(zipper.Create(name))(t), text))(t)
	}
	check(t, zipper.Close())
	zipped := s.Ranked(idIn(t, c.upload(submitPath, "origin", "upload", "@bot.zip", archive.String(), "entry", "two.py", "bot", "zipped").is(303).location))
	page := "/submissions/" + strconv.FormatInt(zipped.ID, 10)
	c.get(page).is(200).says("two.py", "Shift_JIS", "one.py")
	c.get(page + "/source?file=" + path.Join(path.Dir(zipped.Origin.Entry), "helper.py")).is(200).says("# 日本語")
	if files := must(source.FromUpload(source.Files{"bot.zip": []byte(c.get(page + "/download").is(200).body)}))(t); files.Hash() != must(s.Store.SubmissionByID(t.Context(), zipped.ID))(t).SourceHash {
		t.Errorf("the download holds other bytes: %q", files.Names())
	}
	c.get(submitPath).is(200).holds("origin", "kept", "bot", "zipped", "entry", zipped.Origin.Entry)

	repository := s.GitHub.Repository("uploader/bot")
	first := repository.Push("main", map[string]string{"bot.py": starter})
	linked := s.Ranked(idIn(t, c.upload(submitPath, "origin", "url", "url", "github.com/uploader/bot", "bot", "linked", "public", "yes").is(303).location))
	newest := repository.Push("main", map[string]string{"bot.py": starter + "# better\n"})
	form := c.get(submitPath).is(200).holds("origin", "url", "url", "https://github.com/uploader/bot", "public", "yes")
	again := s.Ranked(idIn(t, c.upload(submitPath, "origin", "url", "url", form.field("url"), "bot", form.field("bot")).is(303).location))
	if linked.Origin.Commit != first || !linked.Public || again.Origin.Commit != newest || again.Version != 2 {
		t.Errorf("version 1 is at %s, and version %d at %s", linked.Origin.Commit, again.Version, again.Origin.Commit)
	}

	both := c.upload("/contests/yard/submit", "source", strings.ReplaceAll(s.Starter("yard", "python"), "\n", "\r\n"), "bot", "both", "division", "mrx", "division", "police").is(303)
	c.get(both.location).is(200).says("Also submitted to Police")
	c.get("/contests/yard/submit").is(200).holds("division", "mrx,police", "source", s.Starter("yard", "python"))

	id := strconv.FormatInt(again.ID, 10)
	c.post("/contests/pacman/try", "seat1", id, "seat2", id, "seat3", id, "seed", "7").is(422).says("2 or 4").holds("seat3", id, "seed", "7")
	four := c.post("/contests/pacman/try", "seat1", id, "seat2", id, "seat3", id, "seat4", s.path("$active"), "seed", "－７").is(303).location
	awaitPlayed(t, s.Server, idIn(t, four))
	c.get(four).is(200).says("Place 1", "Seed -7")
	keepsSecrets(c.get(four+"/frames").is(200), "who asked for the match")
}
