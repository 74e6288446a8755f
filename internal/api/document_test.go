package api_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/server/servertest"
)

var update = flag.Bool("update", false, "add what is new in the API to testdata/v1.txt")

func (s schema) String() string {
	switch {
	case s.Ref != "":
		return path.Base(s.Ref)
	case s.Items != nil:
		return "[]" + s.Items.String()
	case s.Type == nil:
		return "-"
	}
	return fmt.Sprint(s.Type)
}

// surface lists what a client can depend on, one fact a line.
func surface(s *site) (lines []string) {
	for _, o := range s.operations {
		lines = append(lines, fmt.Sprintf("%s is %s %s for %s", o.ID, o.Method, o.Path, o.Tags[0]))
		for _, p := range o.Parameters {
			if p.In == "query" {
				lines = append(lines, fmt.Sprintf("%s takes ?%s", o.ID, p.Name))
			}
		}
		for status, response := range o.Responses {
			if status != "default" {
				lines = append(lines, fmt.Sprintf("%s answers %s %s", o.ID, status, response.Content["application/json"].Schema))
			}
		}
	}
	for name, object := range as[document](s.visitor.get("/openapi.json")).Components.Schemas {
		for field, value := range object.Properties {
			lines = append(lines, fmt.Sprintf("%s.%s %s required=%t", name, field, value, slices.Contains(object.Required, field)))
		}
	}
	slices.Sort(lines)
	return lines
}

func checkTheAPIOnlyGrowsAndIsInTheManual(t *testing.T, s *site) {
	const golden = "testdata/v1.txt"
	now := surface(s)
	promised := strings.FieldsFunc(string(servertest.Must(os.ReadFile(golden))(t)), func(r rune) bool { return r == '\n' })
	for _, line := range promised {
		if !slices.Contains(now, line) {
			t.Errorf("clients depend on this, and it has changed: %s", line)
		}
	}
	if *update && !t.Failed() {
		servertest.Check(t, os.WriteFile(golden, []byte(strings.Join(now, "\n")+"\n"), 0o666))
	} else if len(now) > len(promised) {
		t.Error("the API has grown: run this test with -update")
	}

	manual := string(servertest.Must(os.ReadFile("../../docs/api.md"))(t))
	for _, o := range s.operations {
		if row := fmt.Sprintf("| `%s %s` | %s | %s |", o.Method, o.Path, o.Tags[len(o.Tags)-1], o.Summary); !strings.Contains(manual, row) {
			t.Errorf("docs/api.md lacks %s", row)
		}
	}
}
