package cppclass

import (
	"fmt"
	"strings"

	"github.com/botarena/botarena/internal/locale"
)

var (
	// excerpt matches the quoted source and carets that follow a diagnostic.
	excerpt   = lazy(`^\s*(?:\d+|\+\+\+)? \|`)
	errorLine = lazy(`^\S.*:\d+: (?:fatal )?error: |undefined reference to `)
	// linkerPlace is where the linker says a reference is: in the generated file, whoever wrote it.
	linkerPlace = lazy(`^.*` + driverName + `.*undefined reference to `)
)

// explain drops what a log says about the generated code. An error there means that the entry's
// braces do not match or its class does not fit, which is said instead, at the entry's own line.
func (s submission) explain(log string) (cleaned string, advice locale.Text) {
	cleaned, entryErrors, driverErrors := s.withoutDriver(log)
	_, unmatched := s.blocks()
	var at int
	var message string
	switch {
	case driverErrors && unmatched >= 0:
		at, message = unmatched, fmt.Sprintf("this '%c' has no partner", s.code[unmatched])
		advice = locale.New("The braces { and } do not match up.")
	case driverErrors && !entryErrors:
		at = max(0, s.find(s.class.name), s.find(s.class.method()))
		message = fmt.Sprintf("%s::%s is missing or cannot be called as the contest calls it", s.class.name, s.class.method())
		advice = locale.Sprintf(
			"Class %s needs a public method %s with these parameters and this result, and a constructor without arguments. %s",
			s.class.name, s.class.method(), s.class.expected())
	default:
		return cleaned, advice
	}
	return cleaned + fmt.Sprintf("%s:%d: error: %s\n", s.path, s.lineOf(at), message), advice
}

func (s submission) withoutDriver(log string) (cleaned string, entryErrors, driverErrors bool) {
	ownNames := strings.NewReplacer(entryNamespace+"::", "", entryNamespace+"_", "", entryNamespace, "::")
	var kept strings.Builder
	dropping := false
	for line := range strings.Lines(log) {
		if !excerpt().MatchString(line) {
			line = linkerPlace().ReplaceAllLiteralString(line, s.path+": error: undefined reference to ")
			dropping = strings.Contains(line, driverName)
			if errorLine().MatchString(line) {
				driverErrors = driverErrors || dropping
				entryErrors = entryErrors || !dropping
			}
		}
		if !dropping {
			kept.WriteString(ownNames.Replace(line))
		}
	}
	return kept.String(), entryErrors, driverErrors
}
