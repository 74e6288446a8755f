package api_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/server/servertest"
)

// grade runs while a final is published, in a game with two roles. Ada's police play in it, and her Mr. X did not build.
func (j *journey) grade() {
	const yard = "/contests/yard"
	j.admin.want(422, "POST "+yard+"/references", object("house", "random")).has("which role")
	j.admin.want(422, "POST "+yard+"/references", object("name", "empty", "role", "mrx")).has("either")
	request := object("name", "phantom", "role", "mrx", "source", j.source, "seeds", 2)
	reference := fmt.Sprint(yard, "/references/", j.admin.want(202, "POST "+yard+"/references", request).id())
	j.admin.want(409, "POST "+yard+"/references", request)
	j.admin.await(yard+"/references", `"status":"ready"`)
	j.admin.await(yard+"/references", `"games_left":0`)

	rows := as[[]map[string]any](j.admin.get(yard + "/grades?format=json").lacks("mrx_vs_phantom"))
	if ada := rows[0]; ada["name"] != "ada" || ada["police_status"] != "ranked" || ada["police_table"] != "final" ||
		ada["police_vs_phantom_games"] != 2.0 || ada["mrx_status"] != "failed" {
		j.t.Errorf("the grades are %v", rows)
	}
	j.admin.get(yard + "/grades").has(",'=seeker,")
	sources := j.admin.get(yard + "/sources").body
	archive := servertest.Must(zip.NewReader(strings.NewReader(sources), int64(len(sources))))(j.t)
	if folders, _ := fs.Glob(archive, "ada/*"); !slices.Equal(folders, []string{"ada/mrx", "ada/police"}) {
		j.t.Errorf("the archive has the folders %q", folders)
	}
	j.admin.want(204, "DELETE "+reference, "")
	j.admin.want(404, "DELETE "+reference, "")
	j.admin.get(yard + "/grades").lacks("phantom")

	// Her bot is the starter with a line added, so neither report has a pair.
	j.admin.get(yard+"/similarity").has(`"pairs":[]`, `"house":6`)
	j.admin.get(yard + "/similarity/parts?a=house:mrx/search&b=house:police/search").has(`"file":"yard.h"`)
	j.admin.want(202, "POST "+yard+"/answers", "")
	j.Await("all bots have answered", func() (any, bool) {
		report := as[wire.AnswersReport](j.admin.get(yard + "/answers"))
		return report, report.Total > 0 && report.Done == report.Total
	})
	j.admin.get(yard+"/answers").has(`"pairs":[]`, `"silent":[]`)
}

func TestAnInstalledGameIsGraded(t *testing.T) {
	s := start(t, servertest.Options{Games: []string{"nim"}})
	folder := digitsFolder("Begin with [this bot](house5/bot.c).", "5", "3")
	folder["starters/c.c"] = folder["house3/bot.c"]
	s.installReady(object("files", folder))
	const digits = "/contests/digits"
	s.admin.want(201, "POST /contests", object("slug", "digits", "game", "digits", "ladder_games", 2))
	for hidden, status := range []int{200, 404} {
		s.admin.want(200, "PATCH "+digits, object("hide_house_source", hidden == 1))
		s.visitor.want(status, "GET /games/digits/starters/c", "")
		for _, path := range []string{"/starters/c", "/public/bot.c.txt"} {
			response, err := http.Get(s.URL + digits + path)
			servertest.Check(t, err)
			servertest.Check(t, response.Body.Close())
			if response.StatusCode != status {
				t.Errorf("%s answers %d, want %d", path, response.StatusCode, status)
			}
		}
	}

	for _, digit := range []string{"3", "7"} {
		s.Ranked(s.register("user"+digit).want(202, "POST "+digits+"/submissions", object("bot", "b", "source", digitBot(digit))).id())
	}
	s.admin.want(202, "POST "+digits+"/references", object("house", "says3", "seeds", 3))
	s.admin.want(202, "POST "+digits+"/references", object("name", "six", "source", digitBot("6"), "seeds", 3))
	s.Until("both are built", func() bool { return strings.Count(s.admin.get(digits+"/references").body, `"ready"`) == 2 })
	request := `{"divisions":["open"],"format":"round_robin","seeds_per_pair":1,"house_bots":false,"rebuild":true}`
	rerun := fmt.Sprint("/reruns/", s.admin.want(202, "POST "+digits+"/reruns", request).id())
	s.admin.await(rerun, `"status":"finished"`).has(`"house_bots":false`, `"total":2`)
	s.admin.want(204, "POST "+rerun+"/publish?final=true", "")
	var got []string
	for _, row := range as[[]map[string]any](s.admin.get(digits + "/grades?format=json")) {
		got = append(got, fmt.Sprintf("%v: rank %v, %v and %v", row["name"], row["rank"], row["vs_says3_win_rate"], row["vs_six_win_rate"]))
	}
	if want := []string{"user3: rank 2, 0.5 and 0", "user7: rank 1, 1 and 1"}; !slices.Equal(got, want) {
		t.Errorf("the grades are %q, want %q", got, want)
	}

	s.admin.want(202, "POST "+digits+"/answers", "")
	s.admin.await(digits+"/answers", `"done":4,"total":4`).has(`"silent":[]`)
	servertest.Must(s.Contests.Settings.Copy(t.Context(), s.Admin, s.Contest("digits"), "next", ""))(t)
	servertest.Check(t, s.Contests.Settings.Delete(t.Context(), s.Admin, s.Contest("digits"), "digits"))
	s.admin.get("/contests/next/references").has(`"name":"says3"`, `"name":"six"`)
}
