package admin

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/games"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

func gameVersionPath(id int64) string { return "/admin/games/" + parts.ID(id) }

func movePath(c contest.Contest, id int64) string {
	return contestPath(c.Slug) + "/game-versions/" + parts.ID(id)
}

func (p pages) games(w http.ResponseWriter, r *http.Request) error {
	versions, err := p.contests.Games.Versions(r.Context(), ui.User(r.Context()))
	if err != nil {
		return err
	}
	return ui.Render(w, r, gamesPage(versions, ui.Form{}))
}

func (p pages) installGame(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	var id int64
	files, err := uploadedFiles(w, r)
	if err == nil {
		id, err = p.contests.Games.Install(ctx, ui.User(ctx), games.Request{Files: files, URL: r.Form.Get("url"), Shipped: r.Form.Get("shipped")})
	}
	if err == nil {
		return ui.Redirect(w, r, gameVersionPath(id), locale.Text{})
	}
	versions, listErr := p.contests.Games.Versions(ctx, ui.User(ctx))
	if listErr != nil {
		return listErr
	}
	return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return gamesPage(versions, f) })
}

// uploadedFiles reads the files of a multipart form under their paths, and its fields into r.Form. Any other form has no files.
func uploadedFiles(w http.ResponseWriter, r *http.Request) (source.Files, error) {
	return uploadedFilesAs(w, r, func(_, path string) string { return path })
}

// uploadedFilesAs keeps each file under what nameOf makes of its field and its path.
func uploadedFilesAs(w http.ResponseWriter, r *http.Request, nameOf func(field, path string) string) (source.Files, error) {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		return source.Files{}, nil
	}
	r.Body = http.MaxBytesReader(w, r.Body, source.MaxArchiveBytes)
	reader, err := r.MultipartReader()
	if err != nil {
		return nil, ui.Unreadable(err)
	}
	files := source.Files{}
	for {
		part, err := reader.NextPart()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, ui.Unreadable(err)
		}
		// FileName would drop the folders that a browser puts before the name.
		_, parameters, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		if parameters["filename"] == "" {
			if err := readField(w, r, part); err != nil {
				return nil, err
			}
			continue
		}
		files[nameOf(part.FormName(), parameters["filename"])], err = io.ReadAll(part)
		if err != nil {
			return nil, ui.Unreadable(err)
		}
	}
}

// gameVersion is all that its page shows.
type gameVersion struct {
	contest.Installation
	// versions are the ready ones of its game, newest first, and contests are those of its game.
	versions []contest.Installation
	contests []contest.Contest
	failures []contest.RefereeFailure
}

// numberOf returns the number of one of the game's versions.
func (v gameVersion) numberOf(id int64) int {
	if i := slices.IndexFunc(v.versions, func(other contest.Installation) bool { return other.ID == id }); i >= 0 {
		return v.versions[i].Number
	}
	return 0
}

func (p pages) findGameVersion(ctx context.Context, id int64) (v gameVersion, err error) {
	v.Installation, err = p.contests.Games.Version(ctx, ui.User(ctx), id)
	if err != nil || v.Status != contest.InstallReady {
		return v, err
	}
	versions, versionsErr := p.contests.Games.Versions(ctx, ui.User(ctx))
	contests, contestsErr := p.contests.Catalog.Contests(ctx)
	v.versions = slices.DeleteFunc(versions, func(other contest.Installation) bool { return other.Game != v.Game || other.Number == 0 })
	slices.SortFunc(v.versions, func(a, b contest.Installation) int { return b.Number - a.Number })
	v.contests = slices.DeleteFunc(contests, func(c contest.Contest) bool { return v.numberOf(c.GameVersionID) == 0 })
	v.failures, err = p.contests.Games.Failures(ctx, ui.User(ctx), id)
	return v, errors.Join(versionsErr, contestsErr, err)
}

func (p pages) gameVersion(w http.ResponseWriter, r *http.Request) error {
	v, err := p.findGameVersion(r.Context(), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, gameVersionPage(v, proposalForm(v.Installation)))
}

func (p pages) resumeGame(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Games.Resume(r.Context(), ui.User(r.Context()), id); err != nil {
		return err
	}
	return ui.Redirect(w, r, gameVersionPath(id), locale.New("Its matches are played again."))
}

func (p pages) planMove(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	ctx := r.Context()
	var v gameVersion
	v.ID = ui.PathID(r, "id")
	move, err := p.contests.Settings.PlanMove(ctx, ui.User(ctx), c, v.ID)
	if err != nil {
		return err
	}
	v.versions, err = p.contests.Games.VersionsFor(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	v.Number = v.numberOf(v.ID)
	return ui.Render(w, r, movePage(c, v, move))
}

func (p pages) move(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Settings.Move(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, contestPath(c.Slug), locale.New("The contest is on that version, and a new run has begun."))
}

func versionTitle(ctx context.Context, v contest.Installation) string {
	switch {
	case v.Number > 0:
		return ui.Tr(ctx, "%s, version %d", v.Game, v.Number)
	case v.Game != "":
		return v.Game
	default:
		return ui.Tr(ctx, "Installation %d", v.ID)
	}
}
