package source_test

import (
	"archive/tar"
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

func TestAZipWithTooManyEntriesIsRefusedBeforeItIsListed(t *testing.T) {
	names := make([]string, 2*source.MaxArchiveEntries+1)
	for i := range names {
		names[i] = fmt.Sprint(i, "/")
	}
	upload := source.Files{"many.zip": zipNamed(names...)}
	_, _ = source.FromUpload(upload) // a process's first message reads the catalogue of translations
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := source.FromUpload(upload)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !problem.Is(err, problem.TooLarge) || used > 1<<20 {
		t.Errorf("got %v after allocating %d bytes", err, used)
	}
}

func TestTheHeadersOfATarCountTowardsItsSize(t *testing.T) {
	for want, c := range map[string]struct {
		header  tar.Header
		entries int
	}{
		"64 MiB": {tar.Header{Typeflag: tar.TypeDir, Name: "a/", PAXRecords: map[string]string{"comment": strings.Repeat("x", 1_000_000)}}, 200},
		"16 MiB": {tar.Header{Typeflag: tar.TypeDir, Name: strings.Repeat("abcdefghi/", 100)}, 17_000},
	} {
		var packed bytes.Buffer
		zipper := gzip.NewWriter(&packed)
		archive := tar.NewWriter(zipper)
		for range c.entries {
			if err := archive.WriteHeader(&c.header); err != nil {
				t.Fatal(err)
			}
		}
		if err := zipper.Close(); err != nil {
			t.Fatal(err)
		}
		if _, err := source.FromUpload(source.Files{"bot.tar.gz": packed.Bytes()}); !problem.Is(err, problem.TooLarge) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %s", err, want)
		}
	}
}
