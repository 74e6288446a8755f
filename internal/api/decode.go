package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// maxValues bounds the members and elements in a request. Each takes far more memory than the two bytes that spell it.
const maxValues = 20_000

// decode reads a request's JSON. Go would silently replace bytes that are not UTF-8, which changes a source.
func decode(data []byte, value any) error {
	if !utf8.Valid(data) {
		return errors.New("JSON must be UTF-8; send source in another encoding as files, in base64")
	}
	if countValues(data) > maxValues {
		return fmt.Errorf("JSON may hold at most %d values", maxValues)
	}
	return json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), value)
}

// countValues counts the commas and opening brackets outside strings, one of which comes before every inner value.
func countValues(data []byte) int {
	count, inString, escaped := 0, false, false
	for _, b := range data {
		switch {
		case escaped:
			escaped = false
		case b == '"':
			inString = !inString
		case inString:
			escaped = b == '\\'
		case b == ',' || b == '[' || b == '{':
			count++
		}
	}
	return count
}
