package api_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/botarena/botarena/internal/sdkgame/sdktest"
)

// checkAnSDKGameAsks stops short of building one, which the site's tests do.
func checkAnSDKGameAsks(t *testing.T, s *site) {
	t.Helper()
	send := func(files map[string][]byte) string {
		return fmt.Sprint("/game-versions/", s.admin.want(202, "POST /games", object("files", files)).id())
	}
	files := sdktest.Files("tug")
	declined := send(files)
	s.admin.await(declined, `"status":"asking"`).has("The game has no licence", "SDK 2.15 is under the MIT", `"levels":[1,2]`, `"name":"tug"`, `"levels":[2]`)
	confirm := "POST " + declined + "/confirm"
	s.admin.want(422, confirm, object("accept_licences", false)).has("licences")
	s.admin.want(422, confirm, object("accept_licences", true, "name", "nim")).has("built-in")
	s.admin.want(422, confirm, object("accept_licences", true, "levels", []int{0})).has("from 1 to 20")
	s.admin.want(422, confirm, object("accept_licences", true, "sdk", "1.20")).has("from 2.0 on")
	s.admin.want(422, confirm, object("accept_licences", true, "files", map[string][]byte{"core.jar": []byte("<html>")})).has("core.jar is not a whole jar")
	s.admin.want(422, confirm, object("accept_licences", true, "files", map[string][]byte{"notes.txt": []byte("x")})).has("neither a jar nor a boss")
	s.admin.want(204, "POST "+declined+"/decline", "")
	s.admin.get(declined).has(`"status":"failed"`, "chose not to install it")
	s.admin.want(409, confirm, object("accept_licences", true))

	// Jars that cannot be had are named, and the installation asks again.
	files["pom.xml"] = bytes.Replace(files["pom.xml"], []byte("2.15"), []byte("2.99"), 1)
	lacking := send(files)
	s.admin.await(lacking, `"status":"asking"`)
	s.admin.want(204, "POST "+lacking+"/confirm", object("accept_licences", true, "name", "rope"))
	s.admin.await(lacking, `"status":"asking"`).has("could not get com.codingame.gameengine:core:2.99", `"name":"rope"`)
}
