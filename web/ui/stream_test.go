package ui

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestEventsThatWerePackedApartMakeOneAnswer(t *testing.T) {
	long := strings.Repeat("<td>順位</td>", 20_000)
	want := "retry: 2000\nevent: part\ndata: " + long + "\n\n:\n\nevent: part\ndata: a\ndata: \ndata: event: b\ndata: c\n\n"
	for accepted, compressed := range map[string]bool{"": false, "br": false, "gzip;q=0": false, "gzip": true, "deflate, gzip, br": true} {
		request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", accepted)
		stream := OpenStream(answer, request, true)
		stream.Send(Pack(PartEvent(long)))
		stream.Beat()
		stream.Send(Pack(PartEvent("a\n\revent: b\r\nc")))
		stream.Close()

		if encoding := answer.Header().Get("Content-Encoding"); (encoding == "gzip") != compressed {
			t.Fatalf("accepting %q, the encoding is %q", accepted, encoding)
		}
		body := io.Reader(answer.Body)
		if compressed {
			unpacked, err := gzip.NewReader(body)
			if err != nil {
				t.Fatal(err)
			}
			body = unpacked
		}
		if got, err := io.ReadAll(body); err != nil || string(got) != want {
			t.Errorf("accepting %q: error %v, and %d bytes that end in %q", accepted, err, len(got), got[max(0, len(got)-80):])
		}
	}
}
