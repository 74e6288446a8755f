package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
)

// ContestQuestion is a question to the organisers, with who asked it.
type ContestQuestion struct {
	contest.Question
	AskerID int64
}

// ContestQuestions lists a contest's questions, those without an answer first, and then the newest.
func (q Queries) ContestQuestions(ctx context.Context, contestID int64) ([]ContestQuestion, error) {
	return list[ContestQuestion](ctx, q, `SELECT q.id, asker_id, u.name AS asker, body, answer, to_all, asked_at, answered_at
		FROM contest_questions q JOIN users u ON u.id = asker_id WHERE contest_id = $1 ORDER BY answered_at IS NOT NULL, q.id DESC`, contestID)
}

// AddContestQuestion stores a question and returns its id.
func (q Queries) AddContestQuestion(ctx context.Context, contestID, askerID int64, body string) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO contest_questions (contest_id, asker_id, body) VALUES ($1, $2, $3) RETURNING id`, contestID, askerID, body)
}

// AnswerContestQuestion gives or replaces an answer, and reports whether the question was there.
func (q Queries) AnswerContestQuestion(ctx context.Context, contestID, id int64, answer string, toAll bool) (bool, error) {
	return q.changed(ctx, `UPDATE contest_questions SET answer = $3, to_all = $4, answered_at = now() WHERE contest_id = $1 AND id = $2`,
		contestID, id, answer, toAll)
}

// DeleteContestQuestion removes a question, and reports whether it was there.
func (q Queries) DeleteContestQuestion(ctx context.Context, contestID, id int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM contest_questions WHERE contest_id = $1 AND id = $2`, contestID, id)
}

// newsColumn is the contest.News of a contest c for the reader whose id a parameter holds. It is read with the
// contest, so that pages point it out without a further query.
func newsColumn(reader string) string {
	organises := `EXISTS (SELECT FROM users u WHERE u.id = ` + reader + `
		AND (u.is_admin OR EXISTS (SELECT FROM organisers o WHERE o.contest_id = c.id AND o.user_id = u.id)))`
	return `(SELECT jsonb_agg(news) FROM (
		(SELECT 'announcement' AS kind, left(body, 400) AS text, coalesce(edited_at, created_at) AS at
			FROM announcements WHERE contest_id = c.id ORDER BY 3 DESC LIMIT 1)
		UNION ALL (SELECT 'answer', left(body, 400), answered_at FROM contest_questions
			WHERE contest_id = c.id AND answered_at IS NOT NULL
			AND (asker_id = ` + reader + ` OR to_all AND NOT ` + organises + `) ORDER BY 3 DESC LIMIT 1)
		UNION ALL (SELECT 'question', left(body, 400), asked_at FROM contest_questions WHERE contest_id = c.id AND answered_at IS NULL
			AND ` + organises + ` ORDER BY 3 DESC LIMIT 1)
	) news) AS news`
}
