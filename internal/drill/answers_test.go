//go:build linux

package drill

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// question is a GET request by one of a recording's readers.
type question struct {
	Reader   string `json:"reader"`
	Language string `json:"language,omitempty"`
	Path     string `json:"path"`
}

// answer is what a server said. A page or a refusal has only its status, since its wording is free to change.
type answer struct {
	question
	Status int `json:"status"`
	Body   any `json:"body,omitempty"`
}

func (s site) ask(t *testing.T, q question) answer {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+q.Path, nil))(t)
	request.Header.Set("Accept-Language", q.Language)
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	a := answer{question: q, Status: response.StatusCode}
	switch {
	case a.Status != http.StatusOK || !strings.HasPrefix(q.Path, "/api/"):
		must(io.Copy(io.Discard, response.Body))(t)
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/csv"):
		a.Body = readTable(t, response.Body)
	default:
		decodeExactly(t, response.Body, &a.Body)
	}
	return a
}

// decodeExactly keeps numbers as they are written, because a seed does not fit a float.
func decodeExactly(t *testing.T, r io.Reader, value any) {
	t.Helper()
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	check(t, decoder.Decode(value))
}

// readTable makes each CSV row an object. A field's name has its column's number, so columns may only be appended.
func readTable(t *testing.T, r io.Reader) []any {
	t.Helper()
	lines := must(csv.NewReader(r).ReadAll())(t)
	rows := []any{}
	for _, line := range lines[1:] {
		row := map[string]any{}
		for i, cell := range line {
			row[fmt.Sprint(i+1, ":", lines[0][i])] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// pattern is a wanted value that is judged by a rule instead of by equality.
type pattern func(got any) bool

func anything(any) bool { return true }

// differences lists what got has lost or changed of the JSON value want. An object may gain fields.
func differences(where string, want, got any) (found []string) {
	switch want := want.(type) {
	case pattern:
		if want(got) {
			return nil
		}
		return []string{fmt.Sprintf("%s may not be %v", where, got)}
	case map[string]any:
		if object, ok := got.(map[string]any); ok {
			return fieldDifferences(where, want, object)
		}
	case []any:
		list, ok := got.([]any)
		if !ok {
			break
		}
		if len(list) != len(want) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", where, len(want), len(list))}
		}
		for i := range want {
			found = append(found, differences(fmt.Sprintf("%s[%d]", where, i), want[i], list[i])...)
		}
		return found
	case json.Number:
		if number, ok := got.(json.Number); ok && sameNumber(want, number) {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.200q, and is %.200q", where, fmt.Sprint(want), fmt.Sprint(got))}
}

func fieldDifferences(where string, want, got map[string]any) (found []string) {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		value, present := got[name]
		if _, judged := want[name].(pattern); !present && !judged {
			found = append(found, where+"."+name+" is gone")
			continue
		}
		found = append(found, differences(where+"."+name, want[name], value)...)
	}
	return found
}

// sameNumber lets a fraction differ in its last digits, as a rating does when it is fitted again.
func sameNumber(want, got json.Number) bool {
	if !strings.Contains(want.String()+got.String(), ".") {
		return want == got
	}
	a, errA := want.Float64()
	b, errB := got.Float64()
	return errA == nil && errB == nil && math.Abs(a-b) < 0.001
}

// eachObject visits every object in a JSON value, outer ones first.
func eachObject(value any, visit func(map[string]any)) {
	switch value := value.(type) {
	case map[string]any:
		visit(value)
		for _, field := range value {
			eachObject(field, visit)
		}
	case []any:
		for _, item := range value {
			eachObject(item, visit)
		}
	}
}

func TestAnAnswerMayOnlyGainFields(t *testing.T) {
	t.Parallel()
	const old = `{"rows":[{"seed":9007199254740993,"rating":1.5,"bot":"a","end":null}]}`
	for today, want := range map[string]string{
		`{"rows":[{"seed":9007199254740993,"rating":1.5000001,"bot":"a","end":null,"more":1}],"next":""}`: "",
		`{"rows":[{"seed":9007199254740992,"rating":1.5,"bot":"a","end":null}]}`:                          ".rows[0].seed was",
		`{"rows":[{"seed":9007199254740993,"rating":1.6,"bot":"a","end":null}]}`:                          ".rows[0].rating was",
		`{"rows":[{"seed":9007199254740993,"rating":1.5,"bot":["a"],"end":null}]}`:                        ".rows[0].bot was",
		`{"rows":[{"seed":9007199254740993,"rating":1.5,"bot":"a"}]}`:                                     ".rows[0].end is gone",
		`{"rows":[]}`:   ".rows had 1 items",
		`{"rows":null}`: ".rows was",
	} {
		var before, after any
		decodeExactly(t, strings.NewReader(old), &before)
		decodeExactly(t, strings.NewReader(today), &after)
		got := strings.Join(differences("", before, after), "\n")
		if !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: the differences are %q, want %q", today, got, want)
		}
	}
}
