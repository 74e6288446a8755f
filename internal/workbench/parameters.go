package workbench

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Parameters are environment variables for a bot, by name.
type Parameters map[string]string

var (
	parameterName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// ownParameters matches a BOT such as bot.py@DEPTH=3,GREED=0.5.
	ownParameters = regexp.MustCompile(`^(.+?)@([^@/\\=]*=.*)$`)
)

// ParseParameters reads settings of the form NAME=VALUE.
func ParseParameters(settings []string) (Parameters, error) {
	parameters := Parameters{}
	for _, setting := range settings {
		name, value, found := strings.Cut(setting, "=")
		if !found || !parameterName.MatchString(name) {
			return nil, fmt.Errorf("%q is not NAME=VALUE, with a NAME of letters, digits and underscores", setting)
		}
		if _, repeated := parameters[name]; repeated {
			return nil, fmt.Errorf("the parameter %s is given twice", name)
		}
		parameters[name] = value
	}
	return parameters, nil
}

// splitParameters takes a BOT's own parameters off its end. A file that has such a name, and a command, stay whole.
func splitParameters(name string) (string, Parameters, error) {
	parts := ownParameters.FindStringSubmatch(name)
	if _, err := os.Stat(name); err == nil || parts == nil || strings.HasPrefix(name, execPrefix) {
		return name, nil, nil
	}
	parameters, err := ParseParameters(strings.Split(parts[2], ","))
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", name, err)
	}
	return parts[1], parameters, nil
}

// with returns both sets, and the other's value where they share a name.
func (p Parameters) with(other Parameters) Parameters {
	both := Parameters{}
	maps.Copy(both, p)
	maps.Copy(both, other)
	return both
}

// settings returns NAME=VALUE for each, in the order of their names.
func (p Parameters) settings() []string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(p)) {
		settings = append(settings, name+"="+p[name])
	}
	return settings
}

// addTo returns an environment in which the parameters take the place of any variables of their names.
func (p Parameters) addTo(environment []string) []string {
	if len(p) == 0 {
		return environment
	}
	kept := slices.DeleteFunc(slices.Clone(environment), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, replaced := p[name]
		return replaced
	})
	return append(kept, p.settings()...)
}

// withParameters returns the same program with further parameters.
func (each *bot) withParameters(more Parameters) *bot {
	changed := *each
	changed.parameters = each.parameters.with(more)
	return &changed
}
