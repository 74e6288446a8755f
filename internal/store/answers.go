package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// AnswerSheet is what one bot replied to the recorded inputs of its role.
type AnswerSheet struct {
	ID        int64
	ContestID int64
	Role      string
	CreatedAt time.Time
	// SubmissionID is 0 for the starter in Language.
	SubmissionID int64
	Language     string
	Done         bool
	Answers      []string
	// Recordings holds the requests that one seat received in each of several matches. Lists leave it out.
	Recordings [][]game.Request
}

const (
	sheetColumns = `SELECT a.id, c.contest_id, c.role, c.created_at, coalesce(a.submission_id, 0) AS submission_id, a.language,
		a.answers IS NOT NULL AS done, a.answers`
	sheetTables = ` FROM answer_sheets a JOIN answer_checks c ON c.id = a.check_id `
)

// AnswerSheets lists those of a contest's last check.
func (q Queries) AnswerSheets(ctx context.Context, contestID int64) ([]AnswerSheet, error) {
	return list[AnswerSheet](ctx, q, sheetColumns+sheetTables+`WHERE c.contest_id = $1 ORDER BY a.id`, contestID)
}

// AnswerSheet finds one for a worker.
func (q Queries) AnswerSheet(ctx context.Context, id int64) (AnswerSheet, error) {
	return one[AnswerSheet](ctx, q, locale.New("check of answers"), sheetColumns+`, c.recordings`+sheetTables+`WHERE a.id = $1`, id)
}

// DeleteAnswerChecks forgets a contest's last check.
func (tx *Tx) DeleteAnswerChecks(ctx context.Context, contestID int64) error {
	return tx.exec(ctx, `DELETE FROM answer_checks WHERE contest_id = $1`, contestID)
}

// CreateAnswerCheck stores a role's recordings with an empty sheet for each bot, and returns the sheets with their ids.
func (tx *Tx) CreateAnswerCheck(ctx context.Context, contestID int64, role string, recordings [][]game.Request, sheets []AnswerSheet) ([]AnswerSheet, error) {
	ids, languages := make([]int64, len(sheets)), make([]string, len(sheets))
	for i, sheet := range sheets {
		ids[i], languages[i] = sheet.SubmissionID, sheet.Language
	}
	return list[AnswerSheet](ctx, tx.Queries, `WITH created AS (
			INSERT INTO answer_checks (contest_id, role, recordings) VALUES ($1, $2, $3) RETURNING id
		) INSERT INTO answer_sheets (check_id, submission_id, language)
		SELECT created.id, nullif(bot.id, 0), bot.language FROM created, unnest($4::bigint[], $5::text[]) AS bot (id, language)
		RETURNING id, language`, contestID, role, recordings, ids, languages)
}

// SaveAnswers fills in a sheet. The first answers that are stored count.
func (q Queries) SaveAnswers(ctx context.Context, sheetID int64, answers []string) error {
	return q.exec(ctx, `UPDATE answer_sheets SET answers = coalesce($2::text[], '{}') WHERE id = $1 AND answers IS NULL`, sheetID, answers)
}
