package api_test

import (
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/server/servertest"
)

func (j *journey) runAClass() {
	const class, file = "/contests/class", "名簿\n\nNAME;氏名;Student ID;team\naiko;山田 愛子;００７;Red\nada;Ada L;012;\nchie;;013;\n"
	deadline := time.Now().Add(time.Hour).Truncate(time.Second)
	j.admin.want(201, "POST /contests", object("slug", "class", "game", "yard", "visibility", "private", "team_size", 2, "deadline", deadline))
	preview := j.admin.want(200, "POST "+class+"/roster/preview", file).has(`"header_row":3`, `"action":"add_existing"`, `"troubles":[]`)
	j.admin.get(class + "/participants").has(`"participants":[]`)
	j.admin.want(422, "POST "+class+"/roster", file+"dan;;007;\n").has("Row 7: The student id 007 is also in row 4")
	j.admin.want(409, "POST "+class+"/roster?digest=stale", file)
	imported := j.admin.want(200, "POST "+class+"/roster?digest="+as[wire.RosterPreview](preview).Digest, file).
		has(`"name":"aiko","real_name":"山田 愛子","student_id":"007","team":"Red","existing_account":false,"logged_in":false,"state":"not_logged_in"`,
			`"student_id":"012","team":"","existing_account":true,"logged_in":true,"state":"not_submitted"`)
	j.admin.get(class + "/participants").has(imported.body)
	j.ada.want(403, "GET "+class+"/participants", "")
	j.bob.want(404, "GET "+class+"/teams", "")

	j.admin.want(403, "POST "+class+"/first-login-links?name=ada", "")
	links := as[wire.FirstLoginLinks](j.admin.want(201, "POST "+class+"/first-login-links", "").lacks(`"ada"`)).Links
	j.visitor.want(200, "POST /first-login", object("secret", links[0].Secret, "password", servertest.Password)).has("aiko")
	j.visitor.want(404, "POST /first-login", object("secret", links[0].Secret, "password", servertest.Password))
	aiko := j.logIn("aiko")

	aiko.want(422, "PUT "+class+"/team/invitations/ボブ", "")
	aiko.want(204, "PUT "+class+"/team/invitations/chie", "")
	aiko.want(204, "DELETE "+class+"/team/invitations/chie", "")
	aiko.want(204, "PUT "+class+"/team/invitations/ada", "")
	red := fmt.Sprint(class, "/teams/", as[wire.Teams](j.ada.get(class+"/teams").lacks("山田", "007")).Invitations[0].ID)
	j.ada.want(204, "POST "+red+"/decline", "")
	aiko.want(204, "PUT "+class+"/team/invitations/ada", "")
	j.ada.want(204, "POST "+red+"/accept", "")
	j.ada.get(class + "/teams").has(`"members":["ada","aiko"]`)

	until := object("until", deadline.Add(time.Hour))
	aiko.want(403, "PUT "+class+"/participants/aiko/extension", until)
	j.admin.want(200, "PUT "+class+"/participants/aiko/extension", until)
	if ada := as[wire.Participants](j.admin.get(class + "/participants")).Participants[1]; ada.Extension == nil || !ada.Extension.Equal(deadline.Add(time.Hour)) {
		j.t.Errorf("her team's extension is not in %+v", ada)
	}
	j.admin.want(204, "DELETE "+class+"/participants/ada/extension", "")
	j.ada.want(204, "POST "+class+"/team/leave", "")
	j.ada.want(201, "POST "+class+"/teams", object("name", "Blue"))
	j.admin.want(200, "PUT "+class+"/participants/chie", object("real_name", "Chie", "team", "blue")).has(`"student_id":"","team":"Blue"`, `"extension":null`)
	j.admin.want(204, "DELETE "+class+"/participants/ada", "")
	j.ada.want(404, "GET "+class, "")
}
