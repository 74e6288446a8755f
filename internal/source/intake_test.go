package source_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"github.com/botarena/botarena/internal/source"
)

// zipOf stores each header's comment as its content.
func zipOf(headers ...zip.FileHeader) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, header := range headers {
		create := archive.CreateHeader
		if header.UncompressedSize64 > 0 {
			create = archive.CreateRaw
		}
		if w, err := create(&header); err == nil {
			_, _ = w.Write([]byte(header.Comment))
		}
	}
	_ = archive.Close()
	return out.Bytes()
}

func zipNamed(names ...string) []byte {
	var headers []zip.FileHeader
	for _, name := range names {
		headers = append(headers, zip.FileHeader{Name: name})
	}
	return zipOf(headers...)
}

func tarballOf(headers ...tar.Header) []byte {
	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipper)
	for _, header := range headers {
		_ = archive.WriteHeader(&header)
	}
	_, _ = archive.Close(), zipper.Close()
	return out.Bytes()
}

func upload(content []byte) (source.Files, error) {
	return source.FromUpload(source.Files{"upload": content})
}

func TestArchivesAsSystemsMakeThem(t *testing.T) {
	for _, c := range []struct {
		archive []byte
		want    string
	}{
		{zipNamed("bot/", "bot/a.py", "__MACOSX/bot/._a.py", "bot/.DS_Store", "bot/.git/HEAD"), "bot/a.py"},
		{zipNamed(`bot\`, `bot\src\a.py`), "bot/src/a.py"},
		{zipNamed("\x83\x5c\x81\x5b\x83\x58/\x95\x5c\x8e\xa6.py"), "ソース/表示.py"},
		{zipNamed("re\u0301glages/\u30cf\u309a.py"), "réglages/パ.py"},
		{zipNamed("a\x1b[2J.py"), "a_[2J.py"},
		{tarballOf(tar.Header{Name: "./", Typeflag: tar.TypeDir}, tar.Header{Name: "./a.py"}, tar.Header{Name: "pipe", Typeflag: tar.TypeFifo}), "a.py"},
	} {
		if files, err := upload(c.archive); err != nil || !slices.Equal(files.Names(), []string{c.want}) {
			t.Errorf("got %q, %v; want %s", files.Names(), err, c.want)
		}
	}
}

// around is a small bot, and other files that the bot does not need.
func around(others map[string]int) (zipped, tarred []byte) {
	var zipBytes, tarBytes bytes.Buffer
	zipper := zip.NewWriter(&zipBytes)
	zipper.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	packer, _ := gzip.NewWriterLevel(&tarBytes, gzip.BestSpeed)
	tarrer := tar.NewWriter(packer)
	others["z/bot.py"] = 100
	for _, name := range slices.Sorted(maps.Keys(others)) {
		w, _ := zipper.Create(name)
		_ = tarrer.WriteHeader(&tar.Header{Name: name, Size: int64(others[name])})
		_, _ = io.MultiWriter(w, tarrer).Write(make([]byte, others[name]))
	}
	_, _, _ = zipper.Close(), tarrer.Close(), packer.Close()
	return zipBytes.Bytes(), tarBytes.Bytes()
}

func TestWhatElseIsInAnArchiveDoesNotStopABot(t *testing.T) {
	long := "docs/" + strings.Repeat("あ", 81)
	others := map[string]int{"solutions.txt": 65 << 20, "node_modules/a/b.js": 1, "node_modules/c/d.js": 1, long: 1, "z/weights.bin": 8 << 20}
	for i := range 9 {
		others[fmt.Sprintf("pictures/%d.png", i)] = 7<<20 + i
	}
	zipped, tarred := around(others)
	for _, archive := range [][]byte{zipped, tarred} {
		files, err := upload(archive)
		if err != nil || len(files["z/bot.py"]) != 100 || files.Size() > source.MaxArchiveBytes || !source.IsSkippedFolder(files["node_modules"]) {
			t.Fatalf("got %q in %d bytes, %v", files.Names(), files.Size(), err)
		}
		for name, words := range map[string]string{
			"solutions.txt": "68157440 bytes", "z/weights.bin": "was not read", "docs/" + strings.Repeat("あ", 20) + "…": "too long",
		} {
			wantProblem(t, source.CheckData(name, files[name]), words)
		}
		files, err = source.FromUpload(source.Files{"upload": archive}, "*.bin", "node_modules/a")
		if _, other := files["node_modules/c/d.js"]; err != nil || len(files["z/weights.bin"]) != 8<<20 || len(files["node_modules/a/b.js"]) != 1 || other {
			t.Errorf("with some included, got %q, %v", files.Names(), err)
		}
	}
}

func refusedArchives() map[string][][]byte {
	return map[string][][]byte{
		"leaves the submission's folder": {zipNamed("../a.py"), zipNamed("/a.py"), zipNamed(`a\..\..\b`), zipNamed(`C:\a.py`), tarballOf(tar.Header{Name: "a/../../b"})},
		"both called":                    {zipNamed("a", "./a"), zipNamed("a", "a/b")},
		"it is empty":                    {zipNamed(), zipNamed("a/")},
		"password":                       {zipOf(zip.FileHeader{Name: "a.py", Flags: 1})},
		"damaged":                        {zipNamed("a.py")[:40], []byte("\x1f\x8bnot gzip"), zipOf(zip.FileHeader{Name: "a", UncompressedSize64: 1, CompressedSize64: 4, Comment: "more"})},
		"512 MiB for a tar.gz":           {tarballOf(tar.Header{Name: "a", Size: 512<<20 + 1})},
	}
}

func TestRefusedArchives(t *testing.T) {
	for words, archives := range refusedArchives() {
		for _, archive := range archives {
			_, err := upload(archive)
			wantProblem(t, err, words)
		}
	}
	_, err := upload(append(zipNamed("a"), make([]byte, source.MaxArchiveBytes)...))
	wantProblem(t, err, "64 MiB")
}

// Whatever is accepted can be written inside one folder, and comes back from storage unchanged.
func FuzzArchive(f *testing.F) {
	f.Add(zipOf(zip.FileHeader{Name: "a/b.py", Method: zip.Deflate, Comment: "print(1)"}, zip.FileHeader{Name: "c"}))
	f.Add(tarballOf(tar.Header{Name: "a/b"}, tar.Header{Name: "c", Typeflag: tar.TypeSymlink, Linkname: "a"}))
	for _, archives := range refusedArchives() {
		for _, archive := range archives {
			f.Add(archive)
		}
	}
	f.Fuzz(func(t *testing.T, archive []byte) {
		files, err := upload(archive)
		if err != nil {
			wantProblem(t, err, "")
			return
		}
		for name := range files {
			if _, underFile := files[path.Dir(name)]; underFile || !fs.ValidPath(name) || strings.ContainsAny(name, "\\\x00\n") {
				t.Errorf("accepted the path %q", name)
			}
		}
		pack, packErr := files.Pack()
		if again, err := source.Unpack(pack); packErr != nil || err != nil || again.Hash() != files.Hash() || files.Size() > source.MaxArchiveBytes {
			t.Errorf("%q came back as %q, %v, %v", files, again, packErr, err)
		}
	})
}

func TestLimitsOfPastesAndUploads(t *testing.T) {
	filled := func(count, size int) source.Files {
		files, content := source.Files{}, bytes.Repeat([]byte("a"), size)
		for i := range count {
			files[fmt.Sprint(i)] = content
		}
		return files
	}
	for _, c := range []struct {
		count, size int
		words       string
	}{
		{1, source.MaxFileBytes, ""}, {1, source.MaxFileBytes + 1, "is 1 MiB"},
		{source.MaxFiles, 1, ""}, {source.MaxFiles + 1, 1, "limit is 500 files"},
		{8, source.MaxFileBytes, ""}, {9, source.MaxFileBytes, "limit is 8 MiB"},
	} {
		if _, err := source.FromUpload(filled(c.count, c.size)); c.words != "" {
			wantProblem(t, err, c.words)
		} else if err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
	_, err := source.FromPaste(filled(1, source.MaxFileBytes+1)["0"])
	wantProblem(t, err, "is 1 MiB")
	_, err = source.FromPaste([]byte(" \r\n"))
	wantProblem(t, err, "empty")
}

func TestAFolderFollowsOnlyLinksWithinIt(t *testing.T) {
	outer := t.TempDir()
	in := func(name string) string { return filepath.Join(outer, "bot", name) }
	err := errors.Join(
		os.MkdirAll(in(".git"), 0o755), os.WriteFile(in(".git/HEAD"), nil, 0o600), os.WriteFile(in("../secret"), []byte("secret"), 0o600),
		os.WriteFile(in("caf\xe9.py"), []byte("code"), 0o600), os.WriteFile(in("a.out"), make([]byte, 2*source.MaxFileBytes), 0o600),
		os.Symlink("caf\xe9.py", in("inside")), os.Symlink("../secret", in("outside")), os.Symlink(".", in("loop")))
	if err != nil {
		t.Fatal(err)
	}
	files, err := source.FromPath(in("."))
	if err != nil || !slices.Equal(files.Names(), []string{"a.out", "café.py", "inside", "loop", "outside"}) || string(files["inside"]) != "code" {
		t.Fatalf("got %q, %v", files, err)
	}
	wantProblem(t, source.CheckFile("outside", files["outside"]), "symbolic link")
	_, err = source.FromPath(in("absent"))
	wantProblem(t, err, "there is no file or folder")
}

// Sources are stored in this form, under this hash.
func TestStoredFormat(t *testing.T) {
	pack, _ := hex.DecodeString("011f8b0800000000000203634bd44fd22ba8e42a28cacc2bd130d4e4e5624c66000007bec08f15000000")
	files, err := source.Unpack(pack)
	if err != nil || string(files["a/b.py"]) != "print(1)\r\n" || len(files) != 2 || files.Hash() != "fb6fa8a4d081af507ae4446c791b16d574ba193dfdbaa1e8f3f745050e9eae1f" {
		t.Errorf("got %q with hash %s, %v", files, files.Hash(), err)
	}
	if _, err := source.Unpack(pack[:len(pack)-1]); err == nil {
		t.Error("a truncated pack was accepted")
	}
}
