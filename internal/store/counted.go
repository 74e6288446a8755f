package store

import (
	"context"
	"encoding/binary"

	"github.com/jackc/pgx/v5"
)

// CountedMatch is a match that counts in a run, or will once it is played.
type CountedMatch struct {
	ID, Seed int64
	Seats    []int64
	// Ranks is empty until the match has been played.
	Ranks []int
	// FaultMask has bit n set when seat n faulted.
	FaultMask int
	Ladder    bool
}

// VoidMatchIDs lists a run's voided matches in order.
func (q Queries) VoidMatchIDs(ctx context.Context, runID int64) ([]int64, error) {
	return column[int64](ctx, q, `SELECT id FROM matches WHERE run_id = $1 AND status = 'void' ORDER BY id`, runID)
}

// EachCountedMatch streams a run's matches after some id, in order. There may be millions, so the match is reused between visits.
func (q Queries) EachCountedMatch(ctx context.Context, runID, afterID int64, visit func(*CountedMatch)) error {
	if runID == 0 {
		return nil
	}
	// The rows are decoded here, since pgx would allocate for each array and double the time of a refresh.
	rows, err := q.db.Query(ctx, `SELECT id, seed, seats, ranks, fault_mask, kind = 'ladder' FROM matches
		WHERE run_id = $1 AND id > $2 AND status <> 'cancelled' AND status <> 'void' ORDER BY id`,
		pgx.QueryExecModeDescribeExec, pgx.QueryResultFormats{pgx.BinaryFormatCode}, runID, afterID)
	if err != nil {
		return named(err)
	}
	defer rows.Close()
	var m CountedMatch
	for rows.Next() {
		raw := rows.RawValues()
		m.ID, m.Seed = int64(binary.BigEndian.Uint64(raw[0])), int64(binary.BigEndian.Uint64(raw[1]))
		m.Seats, m.Ranks = m.Seats[:0], m.Ranks[:0]
		for at := firstElement; at < len(raw[2]); at += lengthBytes + 8 {
			m.Seats = append(m.Seats, int64(binary.BigEndian.Uint64(raw[2][at:])))
		}
		for at := firstElement; at < len(raw[3]); at += lengthBytes + 2 {
			m.Ranks = append(m.Ranks, int(binary.BigEndian.Uint16(raw[3][at:])))
		}
		m.FaultMask, m.Ladder = int(binary.BigEndian.Uint16(raw[4])), raw[5][0] != 0
		visit(&m)
	}
	return named(rows.Err())
}

// PostgreSQL sends a one-dimensional array as a header of 20 bytes, and then each element after its length.
const (
	lengthBytes  = 4
	firstElement = 20 + lengthBytes
)
