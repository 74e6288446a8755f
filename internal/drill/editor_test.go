//go:build linux && (containers || install || vm)

package drill

import (
	"net/http"
	"strings"
	"testing"
)

// checkHasTheEditor checks that a way of building bundled CodeMirror, with its licences.
func checkHasTheEditor(t *testing.T, s site) {
	t.Helper()
	for _, name := range []string{"editor.js", "licences.txt"} {
		if status, content := s.request(t, "/static/any/editor/"+name, nil); status != http.StatusOK || !strings.Contains(strings.ToLower(content), "codemirror") {
			t.Errorf("the bundled editor's %s: status %d", name, status)
		}
	}
}
