package api_test

import (
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/api/wire"
)

// showAKnockout has two roles: Ada and the house have both, and Bob has one.
func (j *journey) showAKnockout() {
	const yard = "/contests/yard"
	starter := as[wire.Starter](j.visitor.get("/games/yard/starters/python")).Source
	j.Ranked(j.ada.want(202, "POST "+yard+"/submissions", object("bot", "hider", "division", "mrx", "source", starter)).id())
	lone := j.register("lone")
	j.Ranked(lone.want(202, "POST "+yard+"/submissions", object("bot", "half", "division", "mrx", "source", starter)).id())

	j.admin.want(422, "POST "+yard+"/freeze", `{"at":"2001-01-01T00:00:00Z"}`).has("that time has passed")
	j.admin.want(204, "POST "+yard+"/freeze", `{"at":"2099-01-01T00:00:00Z"}`)
	j.visitor.get(yard + "/freeze").has("209")
	j.visitor.get(yard + "/divisions/mrx/leaderboard").lacks("frozen_at")
	j.admin.want(204, "POST "+yard+"/freeze", `{}`)
	j.visitor.get(yard + "/divisions/mrx/leaderboard").has("frozen_at")

	id := j.admin.want(202, "POST "+yard+"/reruns", `{"divisions":["mrx"],"format":"knockout","seeds_per_pair":1}`).id()
	rerun := fmt.Sprint("/reruns/", id)
	j.admin.await(rerun, `"status":"finished"`)
	j.admin.get(rerun + "/entrants").has(`"bot":"half","owner":"lone","division":"mrx","cause":"unpaired"`)
	address := fmt.Sprint(yard, "/divisions/mrx/bracket?run=", as[wire.Rerun](j.admin.get(rerun)).Runs[0].ID)
	j.ada.want(403, "GET "+address, "")
	whole := as[wire.Bracket](j.admin.get(address))
	final := whole.Ties[len(whole.Ties)-1]
	var seated []int64
	for _, matchID := range final.MatchIDs[:2] {
		for _, player := range as[wire.Match](j.admin.get(fmt.Sprint("/matches/", matchID))).Players {
			seated = append(seated, player.SubmissionID)
		}
	}
	one, other := whole.Entrants[final.Sides[0].Seed-1].SubmissionIDs, whole.Entrants[final.Sides[1].Seed-1].SubmissionIDs
	if want := []int64{one[0], other[1], other[0], one[1]}; !slices.Equal(seated, want) {
		j.t.Errorf("the final seats %v, want %v: each on both sides", seated, want)
	}

	j.visitor.get(yard + "/show").has(`"kind":"none"`)
	scene := as[wire.Scene](j.admin.want(200, "POST "+yard+"/show", fmt.Sprintf(`{"rerun_id":%d}`, id)).lacks(`"won":true`))
	for !scene.Last {
		scene = as[wire.Scene](j.admin.want(200, "POST "+yard+"/show/move", fmt.Sprintf(`{"from":%d,"to":%d}`, scene.Step, scene.Step+1)))
		status := map[bool]int{true: 200, false: 404}[scene.Kind == "game"]
		j.admin.want(status, fmt.Sprint("GET ", yard, "/show/replay?step=", scene.Step), "")
		j.visitor.want(404, fmt.Sprint("GET ", yard, "/show/replay?step=", scene.Step+1), "")
	}
	if scene.Kind != "podium" || scene.Podium[0].Rank != 1 || scene.Podium[0].House {
		j.t.Errorf("the show ends with %+v", scene)
	}
	j.admin.want(409, "POST "+yard+"/show/move", `{"from":0,"to":1}`).has("another presenter")
	j.admin.want(409, "POST "+rerun+"/publish?final=false", "").has("frozen")
	j.admin.want(204, "DELETE "+yard+"/show", "")
	j.admin.want(204, "DELETE "+yard+"/freeze", "")
	j.admin.want(204, "POST "+rerun+"/discard", "")
}
