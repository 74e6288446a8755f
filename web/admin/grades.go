package admin

import (
	"context"
	"fmt"
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/web/ui"
)

const gradesStyles = "css/grades.css"

func (p pages) grades(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	grades, err := p.contests.Grades.Grades(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	page := ui.PageNumber(r)
	lines, more := onePage(grades.Lines[min((page-1)*perPage, len(grades.Lines)):])
	return ui.Render(w, r, gradesPage(c, grades, lines, page, more))
}

// exportGrades and exportSources run as ui.Heavy, which sends nothing unless they succeed.
func (p pages) exportGrades(format export.Format) func(http.ResponseWriter, *http.Request, contest.Contest) error {
	return func(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
		grades, err := p.contests.Grades.Grades(r.Context(), ui.User(r.Context()), c)
		if err != nil {
			return err
		}
		offerFile(w, fmt.Sprintf("%s-grades.%s", c.Slug, format), format.ContentType())
		return export.Grades(w, c, grades, format)
	}
}

func (p pages) exportSources(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	ctx := r.Context()
	grades, err := p.contests.Grades.Grades(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	offerFile(w, c.Slug+"-sources.zip", "application/zip")
	return export.Sources(ctx, w, p.contests, ui.User(ctx), c, grades)
}

// offerFile takes a name that needs no escaping.
func offerFile(w http.ResponseWriter, name, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}

func gradeHeadings(ctx context.Context, c contest.Contest, grades contest.Grades, role string) []string {
	headings := []string{ui.Tr(ctx, "Participant"), "~" + ui.Tr(ctx, "Bot"), ui.Tr(ctx, "Result"), ui.Tr(ctx, "~#Rating")}
	for _, reference := range grades.ReferencesFor(c, role) {
		headings = append(headings, "#"+ui.Tr(ctx, "Against %s", reference.Name))
	}
	return headings
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
