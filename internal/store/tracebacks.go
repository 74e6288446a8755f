package store

import "context"

// TrialFaultLog returns the encoded stderr of the first trial match in which a version faulted and wrote any, or nil.
func (q Queries) TrialFaultLog(ctx context.Context, submissionID int64) ([]byte, error) {
	found, err := column[[]byte](ctx, q, `SELECT l.data FROM match_seats s
		JOIN matches m ON m.id = s.match_id JOIN match_logs l ON l.match_id = s.match_id AND l.seat = s.seat
		WHERE s.submission_id = $1 AND s.rank IS NOT NULL AND s.faulted AND m.kind = 'trial' ORDER BY s.match_id LIMIT 1`, submissionID)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}
