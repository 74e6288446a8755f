package api_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/server/servertest"
)

// checkHousekeeping runs a private contest on a server of its own, and adds the calls that it made to those that have succeeded.
func checkHousekeeping(t *testing.T, succeeded map[string]bool) {
	s := startAnother(t, servertest.Options{Games: []string{}, NoWorker: true})
	defer maps.Copy(succeeded, s.succeeded)
	coach := s.register("coach")
	s.admin.want(201, "POST /contests", object("slug", "club", "game", "nim", "visibility", "private", "invite_code", "stones")).has(`"visibility":"private"`)
	s.admin.want(422, "PATCH /contests/club", object("visibility", "secret"))
	coach.want(404, "GET /contests/club", "")
	s.admin.want(204, "PUT /contests/club/organisers/coach", "")
	coach.get("/contests/club/organisers").has(`"name":"coach"`)

	s.admin.want(200, "PATCH /site", object("name", "Hill", "registration", "invitation")).has(`"invite_code"`)
	s.visitor.get("/site").has(`"name":"Hill"`).lacks("invite_code")
	s.visitor.want(403, "POST /users", credentials("ada"))
	s.visitor.want(201, "POST /users", object("name", "ada", "password", servertest.Password, "invite_code", "stones"))
	ada := s.logIn("ada")
	ada.want(404, "POST /me/contests", object("contest", "club", "invite_code", "guess"))
	ada.want(204, "POST /me/contests", object("contest", "club", "invite_code", "stones"))
	ada.want(204, "DELETE /me/school", "")

	checkPictures(s, coach)
	checkQuestionsAndAnnouncements(coach, ada)

	s.Exec(`UPDATE river_job SET state = 'discarded', finalized_at = now()`)
	parked := as[wire.ParkedJobs](coach.get("/contests/club/jobs")).Jobs
	s.admin.want(201, "POST /contests/club/copies", object("slug", "next")).has(`"slug":"next"`, `"visibility":"private"`)
	coach.want(404, fmt.Sprint("POST /contests/next/jobs/", parked[0].ID, "/retry"), "")
	coach.want(204, fmt.Sprint("POST /contests/club/jobs/", parked[0].ID, "/retry"), "")
	if left := as[wire.ParkedJobs](coach.get("/contests/club/jobs")).Jobs; len(left) != len(parked)-1 {
		t.Errorf("of %d parked jobs, %d are left after one was retried", len(parked), len(left))
	}
	coach.get("/contests/club/failures").has(`[]`)

	coach.want(204, "PUT /contests/club/archive", object("archived", true))
	ada.get("/contests/club").has("archived_at")
	ada.want(409, "POST /contests/club/submissions", object("bot", "late", "source", "print(1)"))
	coach.want(204, "DELETE /contests/next/organisers/coach", "")
	coach.want(404, "GET /contests/next", "")
	s.admin.want(422, "DELETE /contests/club", "")
	s.admin.want(204, "DELETE /contests/club?confirm=club", "")
	s.admin.want(404, "GET /contests/club", "")

	s.admin.want(204, "PATCH /users/ada", object("name", "Lovelace"))
	ada.get("/me").has(`"name":"Lovelace"`)
	s.admin.want(422, "DELETE /users/Lovelace", "")
	s.admin.want(204, "DELETE /users/Lovelace?confirm=Lovelace", "")
	ada.want(401, "GET /me", "")
}

func checkPictures(s *site, coach person) {
	const gif = "GIF89a\x01\x00\x01\x00"
	coach.want(422, "POST /contests/club/pictures", "plain text").has("not a PNG")
	picture := as[wire.Picture](coach.want(201, "POST /contests/club/pictures", gif))
	coach.get("/contests/club/pictures").has(`"path":"/contests/club/pictures/` + picture.Name)
	s.admin.want(422, "PATCH /site", object("logo", picture.Name))
	coach.want(204, "DELETE /contests/club/pictures/"+picture.Name, "")

	logo := as[wire.Picture](s.admin.want(201, "POST /site/pictures", gif))
	s.admin.want(200, "PATCH /site", object("logo", logo.Name)).has(`"name":"Hill"`, logo.Name)
	s.admin.want(409, "DELETE /site/pictures/"+logo.Name, "")
	s.admin.want(200, "PATCH /site", object("logo", ""))
	s.admin.want(204, "DELETE /site/pictures/"+logo.Name, "")
	s.admin.get("/site/pictures").lacks(logo.Name)
}

func checkQuestionsAndAnnouncements(coach, ada person) {
	question := fmt.Sprint("/contests/club/questions/", ada.want(201, "POST /contests/club/questions", object("body", "When?")).id())
	coach.get("/contests/club/questions").has(`"asker":"ada"`, `"answered_at":null`)
	coach.want(204, "PUT "+question+"/answer", object("answer", "Soon.", "to_all", true))
	ada.get("/contests/club/questions").has(`"answer":"Soon."`, `"to_all":true`)
	coach.want(204, "DELETE "+question, "")
	coach.want(404, "PUT "+question+"/answer", object("answer", "Too late."))

	coach.want(204, "POST /contests/club/announcements", object("body", "Monday"))
	posted := as[wire.Announcements](ada.get("/contests/club/announcements").lacks("edited_at")).Announcements[0]
	coach.want(204, fmt.Sprint("PUT /contests/club/announcements/", posted.ID), object("body", "Tuesday"))
	ada.get("/contests/club/announcements").has("Tuesday", "edited_at").lacks("Monday")
}
