package export

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

var (
	versionColumns   = []string{"bot", "version", "language", "submission_id", "submitted_at"}
	tableColumns     = []string{"table", "revision", "division"}
	standingColumns  = []string{"rank", "of", "rating", "low", "high", "games", "wins", "draws", "losses", "faults"}
	referenceColumns = []string{"win_rate", "low", "high", "games", "faults"}
)

// Grades writes a row for every participant. In a game with several roles, each role's columns begin with its name.
func Grades(w io.Writer, c contest.Contest, grades contest.Grades, format Format) error {
	columns := []string{"name", "real_name", "student_id", "team"}
	for _, role := range c.Game.Roles {
		ofRole := slices.Concat([]string{"status"}, versionColumns, tableColumns, standingColumns)
		for _, reference := range grades.ReferencesFor(c, role.Name) {
			ofRole = append(ofRole, prefixed("vs_"+reference.Name+"_", referenceColumns)...)
		}
		if !c.Game.Symmetric() {
			ofRole = prefixed(role.Name+"_", ofRole)
		}
		columns = append(columns, ofRole...)
	}
	table := format.Table(w, columns...)
	for _, line := range grades.Lines {
		row := []any{line.Name, line.RealName, line.StudentID, line.Team}
		for i, result := range line.Results {
			row = slices.Concat(row, []any{string(result.Status)}, versionCells(result.Version), tableCells(result), standingCells(result))
			for _, reference := range grades.ReferencesFor(c, c.Game.Roles[i].Name) {
				row = append(row, referenceCells(result.Scores[reference.ID])...)
			}
		}
		table.Add(row...)
	}
	return table.Close()
}

func prefixed(prefix string, names []string) []string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = prefix + name
	}
	return all
}

func versionCells(v *contest.Summary) []any {
	if v == nil {
		return make([]any, len(versionColumns))
	}
	return []any{v.Bot, v.Version, v.Language, v.ID, v.AcceptedAt.UTC().Format(time.RFC3339)}
}

func tableCells(result contest.Result) []any {
	switch {
	case result.Run == nil:
		return make([]any, len(tableColumns))
	case result.Run.Final:
		return []any{"final", result.Run.Revision, result.Division}
	}
	return []any{"ladder", nil, result.Division}
}

func standingCells(result contest.Result) []any {
	if result.Status != contest.ResultRanked {
		return make([]any, len(standingColumns))
	}
	s := result.Standing
	return []any{s.Rank, result.Of, s.Rating, s.Low, s.High, s.Games, s.Wins, s.Draws, s.Losses, s.Faults}
}

func referenceCells(score contest.ReferenceScore) []any {
	if !score.Complete() {
		return make([]any, len(referenceColumns))
	}
	rounded := func(share float64) float64 { return math.Round(share*1000) / 1000 }
	rate, low, high := score.WinRate()
	return []any{rounded(rate), rounded(low), rounded(high), score.Games, score.Faults}
}

// Sources writes a zip with a folder for each participant who has a source, and in it one for each role if there are several.
func Sources(ctx context.Context, w io.Writer, contests *services.Services, actor *identity.User, c contest.Contest, grades contest.Grades) error {
	archive := zip.NewWriter(w)
	taken := map[string]bool{}
	for _, line := range grades.Lines {
		folder := folderName(line.Participant, taken)
		for i, result := range line.Results {
			files, err := contests.Grades.Source(ctx, actor, result)
			if err != nil {
				return err
			}
			prefix := folder + "/"
			if !c.Game.Symmetric() {
				prefix += c.Game.Roles[i].Name + "/"
			}
			for _, name := range files.Names() {
				saved := name
				if len(files) == 1 { // among several, the longer name might be taken
					saved = SavedName(contests.Languages, result.Version.Language, name)
				}
				header := &zip.FileHeader{Name: prefix + saved, Method: zip.Deflate, Modified: result.Version.AcceptedAt}
				if err := addFile(archive, header, files[name]); err != nil {
					return fmt.Errorf("add %s: %w", header.Name, err)
				}
			}
		}
	}
	return archive.Close()
}

// SavedName is the name under which a file of a version is downloaded. Pasted source is stored without an extension,
// and gets its language's, so that an editor knows what it is.
func SavedName(languages *toolchain.Languages, language, name string) string {
	found, err := languages.Find(language)
	if err != nil || name != source.PasteName || len(found.Extensions) == 0 {
		return name
	}
	return name + found.Extensions[0]
}

func addFile(archive *zip.Writer, header *zip.FileHeader, content []byte) error {
	header.SetMode(0o644)
	file, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return err
}

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// folderName is a participant's name, changed only where Windows could not unpack it or it would be hidden.
func folderName(participant contest.Participant, taken map[string]bool) string {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, participant.Name)
	if strings.HasPrefix(name, ".") || windowsDevice.MatchString(name) {
		name = "_" + name
	}
	for strings.HasSuffix(name, ".") || taken[strings.ToLower(name)] {
		name += "_"
	}
	taken[strings.ToLower(name)] = true
	return name
}
