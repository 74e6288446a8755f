package contest

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Bounds on what people write, in characters.
const (
	MaxLine   = 200
	MaxReason = 1000
	MaxText   = 20_000
)

// Storable makes any bytes storable as text: PostgreSQL refuses NUL and broken UTF-8.
func Storable(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

// CleanText returns a text as it is stored, or refuses one that is too long.
func CleanText(raw string, name locale.Text, limit int) (string, error) {
	text := strings.TrimSpace(strings.ReplaceAll(Storable(raw), "\r\n", "\n"))
	if length := utf8.RuneCountInString(text); length > limit {
		return "", problem.New(problem.Invalid, "the %s has %d characters, and the limit is %d", name, length, limit)
	}
	return text, nil
}

// RequiredText is CleanText for a text that may not be empty.
func RequiredText(raw string, name locale.Text, limit int) (string, error) {
	text, err := CleanText(raw, name, limit)
	if err == nil && text == "" {
		err = problem.New(problem.Invalid, "the %s is empty; write one", name)
	}
	return text, err
}

// CleanReason checks the reason that an organiser gives for a ruling.
func CleanReason(reason string) (string, error) {
	return RequiredText(reason, locale.New("reason"), MaxReason)
}

// CheckRange refuses a number outside its bounds.
func CheckRange(name locale.Text, value, least, most int64) error {
	if value < least || value > most {
		return problem.New(problem.Invalid, "the %s must be from %d to %d, not %d",
			name, least, most, value)
	}
	return nil
}

// CheckTime refuses a time that some time zone could not write with a year of four digits. It accepts nil.
func CheckTime(name locale.Text, at *time.Time) error {
	const firstYear, lastYear = 1970, 9998
	if at == nil || at.UTC().Year() >= firstYear && at.UTC().Year() <= lastYear {
		return nil
	}
	return problem.New(problem.Invalid, "the %s must be in a year from %d to %d; for none, leave it empty", name, firstYear, lastYear)
}
