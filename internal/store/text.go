package store

import (
	"strings"

	"github.com/botarena/botarena/internal/locale"
)

// Text makes any bytes storable as text: PostgreSQL refuses NUL and broken UTF-8.
func Text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

func storable(t locale.Text) locale.Text { return locale.New(Text(t.EN), Text(t.JA)) }
