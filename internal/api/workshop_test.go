package api_test

import (
	"fmt"
	"strings"

	"github.com/botarena/botarena/internal/api/wire"
)

func (j *journey) useTheWorkshop() {
	const workingCopy = "/contests/yard/working-copy"
	opened := as[wire.WorkingCopy](j.ada.get(workingCopy + "?role=police&bot=%3Dseeker").has(`"revision":0`))
	if len(opened.Files) != 1 || !strings.Contains(string(opened.Files["src/bot.py"]), "SECRET") {
		j.t.Errorf("a bot that was never edited opens with %q", opened.Files)
	}
	replace := func(text string, revision int) reply {
		return j.ada.want(200, "PUT "+workingCopy, object("bot", "=seeker", "role", "police", "files", map[string][]byte{"main.py": []byte(text)}, "revision", revision))
	}
	replace(j.source, 0).has(`"revision":1`, `"kept":false`)
	replace(j.source+"# mine\n", 1).has(`"revision":2`, `"kept":false`)
	replace("import sys\nsys.stdin.readline()\nprint(SECRET)\n", 1).has(`"revision":3`, `"kept":true`)

	id := j.ada.want(202, "POST "+workingCopy+"/matches", object("bot", "=seeker", "role", "police")).id()
	result := fmt.Sprintf("/matches/%d/result?wait=20", id)
	j.ada.await(result, `"over":true`).has(`"seat":1`, `"path":"main.py","line":3,"severity":"error","message":"NameError`)
	j.bob.get(result).has(`"seat":-1`, `"marks":[]`).lacks("SECRET")
	j.bob.get(workingCopy+"?role=police&bot=%3Dseeker").has(`"revision":0`, "main.cpp")
	j.ada.want(422, "PUT "+workingCopy, object("files", map[string][]byte{"../main.py": []byte("x")}))
}
