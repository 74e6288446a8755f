package gamefolder

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// manifest is game.toml being read. It keeps the first mistake, so that its readers need not stop at each key.
type manifest struct {
	lines   []string
	mistake error
}

// table is the top of the manifest, or a table in it.
type table struct {
	*manifest
	// name is empty at the top. index counts the tables of that name.
	name   string
	index  int
	values map[string]any
}

func parseManifest(content []byte) (*table, error) {
	text, _ := source.CleanFile(ManifestName, content)
	top := &table{manifest: &manifest{lines: strings.Split(string(text), "\n")}}
	err := toml.Unmarshal(text, &top.values)
	if mistake, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, problem.New(problem.Invalid, "%s, line %d: this is not valid TOML: %s",
			ManifestName, mistake.Position.Line, mistake.Message)
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", ManifestName, err)
	}
	return top, nil
}

// refuse records a mistake at a key, or at the table's heading if it has no such key.
func (t *table) refuse(key, english string, args ...any) {
	if t.mistake != nil {
		return
	}
	what := locale.Sprintf(english, args...)
	if line := t.lineOf(key); line > 0 {
		t.mistake = problem.New(problem.Invalid, "%s, line %d: %s", ManifestName, line, what)
	} else {
		t.mistake = problem.New(problem.Invalid, "%s: %s", ManifestName, what)
	}
}

// lineOf returns 0 if it finds neither the key nor the table. The TOML library keeps positions to itself.
func (t *table) lineOf(key string) int {
	inside, passed, heading := t.name == "", 0, 0
	for i, line := range t.lines {
		line = strings.TrimSpace(line)
		word, _, _ := strings.Cut(strings.TrimLeft(line, "[ \t\"'"), "=")
		if end := strings.IndexAny(word, "]. \t\"'"); end >= 0 {
			word = word[:end]
		}
		isHeading := strings.HasPrefix(line, "[")
		switch {
		case isHeading && t.name == "" && word == key:
			return i + 1
		case isHeading && word == t.name && word != "":
			inside = passed == t.index
			passed++
			if inside {
				heading = i + 1
			}
		case isHeading:
			inside = false
		case inside && word == key && strings.Contains(line, "="):
			return i + 1
		}
	}
	return heading
}

// allow refuses every other key, since a misspelt one would otherwise do nothing in silence.
func (t *table) allow(keys ...string) {
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		switch {
		case slices.Contains(keys, key):
		case t.name != "" && slices.Contains(topKeys, key):
			t.refuse(key, "%q belongs at the top, above the first [table]", key)
		default:
			t.refuse(key, "there is no key %.40q; the keys here are %s", key, strings.Join(keys, ", "))
		}
	}
}

func (t *table) has(key string) bool { return t.values[key] != nil }

// require refuses a table without the key, and shows how to write it.
func (t *table) require(key, example string) {
	if !t.has(key) {
		t.refuse(key, "%q is missing: add a line such as %s = %s", key, key, example)
	}
}

func (t *table) mistyped(key string, expected locale.Text) {
	t.refuse(key, "%q must be %s, not %s", key, expected, describe(t.values[key]))
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("%.60q", value)
	case float64:
		return fmt.Sprintf("%#.6g", value)
	case map[string]any, []map[string]any:
		return "{…}"
	case []any:
		var items []string
		for _, item := range value[:min(len(value), 10)] {
			items = append(items, describe(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return fmt.Sprint(value)
	}
}

// The methods below return the fallback, or a zero value, for a key that is absent or mistaken.

func (t *table) string(key string) string {
	text, ok := t.values[key].(string)
	if t.has(key) && (!ok || text == "") {
		t.mistyped(key, locale.New("some text in quotes"))
	}
	return text
}

func (t *table) bool(key string, fallback bool) bool {
	value, ok := t.values[key].(bool)
	if ok {
		return value
	}
	if t.has(key) {
		t.mistyped(key, locale.New("true or false"))
	}
	return fallback
}

func (t *table) number(key string, fallback, least, most int64) int64 {
	value, ok := t.values[key].(int64)
	if ok && value >= least && value <= most {
		return value
	}
	if t.has(key) {
		t.mistyped(key, locale.Sprintf("a whole number from %d to %d", least, most))
	}
	return fallback
}

// list takes numbers and truth values as they are written, since a referee gets its options as strings.
func (t *table) list(key string) []string {
	items, ok := t.values[key].([]any)
	var texts []string
	for _, item := range items {
		switch item := item.(type) {
		case string, int64, bool:
			texts = append(texts, fmt.Sprint(item))
		case float64:
			texts = append(texts, strconv.FormatFloat(item, 'f', -1, 64))
		default:
			ok = false
		}
	}
	if t.has(key) && !ok {
		t.mistyped(key, locale.New(`a list such as ["a", "b"]`))
	}
	return texts
}

// translations reads a string, which counts as English, or a table of strings by language.
func (t *table) translations(key string) map[locale.Language]string {
	given, isTable := t.values[key].(map[string]any)
	if !isTable && t.has(key) {
		given = map[string]any{string(locale.English): t.values[key]}
	}
	texts := map[locale.Language]string{}
	for language, value := range given {
		if text, ok := value.(string); ok && slices.Contains(locale.Languages(), locale.Language(language)) {
			texts[locale.Language(language)] = text
		}
	}
	if t.has(key) && (len(texts) == 0 || len(texts) < len(given)) {
		t.mistyped(key, locale.New(`some text in quotes, or { en = "…", ja = "…" }`))
	}
	return texts
}

func (t *table) text(key, fallback string) locale.Text {
	const longest = 500
	texts := t.translations(key)
	for language, text := range texts {
		texts[language] = strings.Join(strings.FieldsFunc(text, isBlank), " ")
		if len([]rune(text)) > longest {
			t.refuse(key, "%q is longer than %d characters", key, longest)
		}
	}
	if text := locale.Given(texts); !text.IsZero() {
		return text
	}
	return locale.Verbatim(fallback)
}

// isBlank covers the control characters, which neither PostgreSQL nor a terminal should be given.
func isBlank(r rune) bool { return r <= ' ' || r >= 0x7f && r < 0xa0 }

func (t *table) table(key string) *table {
	values, ok := t.values[key].(map[string]any)
	if t.has(key) && !ok {
		t.refuse(key, "%q must be one table, headed [%s]", key, key)
	}
	return &table{manifest: t.manifest, name: key, values: values}
}

func (t *table) tables(key string) []*table {
	const most = 64
	all, ok := t.values[key].([]map[string]any)
	if inline, isInline := t.values[key].([]any); isInline {
		ok = true
		for _, item := range inline {
			values, isTable := item.(map[string]any)
			all, ok = append(all, values), ok && isTable
		}
	}
	if t.has(key) && !ok {
		t.refuse(key, "each %s must be a table headed [[%s]], with double brackets", key, key)
		return nil
	}
	if len(all) > most {
		t.refuse(key, "there are more than %d [[%s]] tables", most, key)
		return nil
	}
	tables := make([]*table, len(all))
	for i, values := range all {
		tables[i] = &table{manifest: t.manifest, name: key, index: i, values: values}
	}
	return tables
}
