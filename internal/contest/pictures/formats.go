package pictures

import (
	"bytes"
	"encoding/xml"
	"io"
	"maps"
	"net/http"
	"slices"
)

const svg = "image/svg+xml"

var extensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp", svg: ".svg"}

// MediaTypes lists the formats that are taken. An SVG may hold scripts, so serve pictures under ContentPolicy.
func MediaTypes() []string { return slices.Sorted(maps.Keys(extensions)) }

// ContentPolicy lets a picture that is opened by itself style itself, and do nothing else.
const ContentPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

// mediaTypeOf goes by the content, since a file's name may say anything.
func mediaTypeOf(data []byte) string {
	mediaType := http.DetectContentType(data)
	if extensions[mediaType] == "" && isSVG(data) {
		return svg
	}
	return mediaType
}

func isSVG(data []byte) bool {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// Only the root's name is read, so neither the declared encoding nor a drawing program's entities matter.
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.RawToken()
		if err != nil {
			return false
		}
		if root, ok := token.(xml.StartElement); ok {
			return root.Name.Local == "svg"
		}
	}
}
