package api_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"slices"
	"strings"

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
