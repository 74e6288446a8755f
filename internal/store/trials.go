package store

import "context"

// UncountedTrials lists the trial matches that a submission played without a fault by anyone, newest first,
// but for those that CountTrial has copied.
func (q Queries) UncountedTrials(ctx context.Context, submissionID int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.subject_id = $1 AND m.kind = 'trial' AND m.status = 'done' AND m.fault_mask = 0
		AND NOT EXISTS (SELECT FROM matches WHERE subject_id = $1 AND kind = 'ladder' AND seed = m.seed) ORDER BY m.id DESC`, submissionID)
}

// CountTrial adds a rated match that has the result, the replay and the stderr of a trial match. It returns its id.
func (tx *Tx) CountTrial(ctx context.Context, trialID int64, rated Match) (int64, error) {
	ids, err := tx.NextMatchIDs(ctx, 1)
	if err != nil {
		return 0, err
	}
	rated.ID = ids[0]
	if err := tx.CreateMatches(ctx, []Match{rated}); err != nil {
		return 0, err
	}
	result, err := one[Result](ctx, tx.Queries, aMatch, `SELECT players, tags, millis, data AS replay, recorded
		FROM matches JOIN replays ON match_id = id WHERE id = $1`, trialID)
	if err != nil {
		return 0, err
	}
	result.MatchID = rated.ID
	result.Logs, err = list[SeatLog](ctx, tx.Queries, `SELECT seat, data FROM match_logs WHERE match_id = $1`, trialID)
	if err != nil {
		return 0, err
	}
	_, err = tx.FinishMatch(ctx, result)
	return rated.ID, err
}

// NoteMatchMillis moves some submissions' MatchMillis a third of the way to their parts of the latest matches.
// It waits for no lock, and passes over a submission that is being changed.
func (tx *Tx) NoteMatchMillis(ctx context.Context, ids []int64, millis []int) error {
	return tx.exec(ctx, `UPDATE submissions s SET match_millis = CASE match_millis WHEN 0 THEN latest ELSE (2 * match_millis + latest) / 3 END
		FROM (SELECT id, avg(part) AS latest FROM unnest($1::bigint[], $2::integer[]) AS seat (id, part) GROUP BY id) noted
		WHERE s.id = noted.id AND s.id IN (SELECT id FROM submissions WHERE id = ANY($1) FOR NO KEY UPDATE SKIP LOCKED)`, ids, millis)
}
