package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// text is an English text in the source.
type text struct {
	key, place string
	// formatted is false for a text that is shown as it stands, whose % signs mean nothing.
	formatted bool
	arguments int
}

// section is the texts that belong in one part of a catalogue, by key.
type section map[string]text

func (s section) add(t text) {
	if earlier, known := s[t.key]; !known || t.formatted && !earlier.formatted {
		s[t.key] = t
	}
}

// entries returns a section of a catalogue with exactly the source's keys.
func (s section) entries(old map[string]string) map[string]string {
	entries := map[string]string{}
	for key := range s {
		entries[key] = old[key]
	}
	return entries
}

func (s section) missing(entries map[string]string) (missing []text) {
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if entries[key] == "" {
			missing = append(missing, s[key])
		}
	}
	return missing
}

func (s section) flaws(entries map[string]string) (flaws []error) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		t, used := s[key]
		switch translation := entries[key]; {
		case !used:
			flaws = append(flaws, fmt.Errorf("the source no longer has %q: change the key, or drop it with `make translations ARGS=-update`", key))
		case translation != "" && t.formatted && !sameVerbs(key, translation, t.arguments):
			flaws = append(flaws, fmt.Errorf("%q must have the verbs of %q (%s); %%[2]s reorders them", translation, key, t.place))
		}
	}
	return flaws
}

// sameVerbs reports whether a translation formats each argument as the English does.
func sameVerbs(key, translation string, arguments int) bool {
	want, _ := verbs(key, arguments)
	got, wellFormed := verbs(translation, arguments)
	return wellFormed && slices.Equal(got, want)
}

// probe is an argument that prints its number and the verb that it met, so fmt itself does the parsing.
type probe int

func (p probe) Format(state fmt.State, verb rune) {
	fmt.Fprintf(state, "\x00%d %s\x00", int(p), fmt.FormatString(state, verb))
}

var probeMarks = regexp.MustCompile("\x00[^\x00]*\x00")

func verbs(format string, arguments int) (found []string, wellFormed bool) {
	probes := make([]any, arguments)
	for i := range probes {
		probes[i] = probe(i)
	}
	printed := fmt.Sprintf(format, probes...)
	found = probeMarks.FindAllString(printed, -1)
	slices.Sort(found)
	return slices.Compact(found), !strings.Contains(printed, "%!")
}
