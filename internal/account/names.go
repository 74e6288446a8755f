package account

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// MaxNameLength bounds the names of users, bots and tokens, in characters.
const MaxNameLength = 40

// maxTypedBytes is far above any name or password. Longer text is not normalised, which can make it 11 times as long.
const maxTypedBytes = 16 << 10

const (
	adminName     = "admin"
	deletedPrefix = "deleted-"
	// More accents than this on one letter spill over the neighbouring rows of a table.
	maxMarksInARow = 3
	brailleBlank   = '\u2800'
)

// CleanName returns a name as it is stored and shown: in any script, with full-width and half-width
// forms made ordinary and spaces tidied. It refuses what would be invisible or misleading.
func CleanName(raw string) (string, error) {
	if len(raw) > maxTypedBytes {
		return "", nameTooLong(raw)
	}
	name := strings.Join(strings.Fields(norm.NFKC.String(raw)), " ")
	if utf8.RuneCountInString(name) > MaxNameLength {
		return "", nameTooLong(name)
	}
	marks := 0
	for _, r := range name {
		marks++
		if !unicode.IsMark(r) {
			marks = 0
		}
		if marks > maxMarksInARow || !allowedInName(r) {
			return "", problem.New(problem.Invalid, "a name cannot contain %+q; leave it out", r)
		}
	}
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }) {
		return "", problem.New(problem.Invalid, "a name needs at least one letter or digit")
	}
	return name, nil
}

func nameTooLong(name string) error {
	return problem.New(problem.Invalid, "a name has at most %d characters, and this one has %d", MaxNameLength, utf8.RuneCountInString(name))
}

func allowedInName(r rune) bool {
	switch r {
	case '/', '\\', utf8.RuneError, brailleBlank:
		return false
	}
	return unicode.IsPrint(r) && !unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
}

// NameKey is equal for names that differ only in case, width or look-alike letters.
// Keys are stored, so the key of a name must never change.
func NameKey(name string) string {
	fold := cases.Fold()
	return fold.String(shape(fold.String(norm.NFKC.String(name))))
}

// shape is the skeleton of Unicode's TS 39. It keeps case, and so can tell that I is drawn like l.
func shape(name string) string {
	return confusables.Skeleton(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, name))
}

func keysOf(name string) store.UserName {
	return store.UserName{Name: name, Key: NameKey(name), Shape: shape(name)}
}

// newUserName checks a name that someone wants to register.
func newUserName(raw string) (store.UserName, error) {
	name, err := CleanName(raw)
	if err != nil {
		return store.UserName{}, err
	}
	keys := keysOf(name)
	if keys.Key == NameKey(adminName) || strings.HasPrefix(keys.Key, NameKey(deletedPrefix)) {
		return store.UserName{}, NameTaken(name)
	}
	return keys, nil
}

// NameTaken refuses a name, for a user or a team, that would pass for another.
func NameTaken(name string) error {
	return problem.New(problem.Conflict, "the name %q, or one that looks like it, is taken; choose another", name)
}
