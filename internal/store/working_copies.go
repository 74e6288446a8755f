package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

// WorkingCopy is the state of a bot's files that its owner edits. Its revision is 0 until it is first saved.
type WorkingCopy struct {
	Revision int64
	Listing  contest.Listing
	SavedAt  time.Time
	// Contents are those of the listing's files, in the order of Paths. WorkingListing leaves both out.
	Paths    []string
	Contents [][]byte
}

// listedContents reads the files of a row x in the same statement as the row, since the next save may delete them.
const listedContents = `, LATERAL (SELECT array_agg(l.key) AS paths, array_agg(f.content) AS contents
	FROM jsonb_each_text(x.listing->'hashes') l JOIN working_files f ON f.bot_id = x.bot_id AND f.hash = l.value) files`

func firstOrZero[T any](found []T, err error) (T, error) {
	if len(found) == 0 {
		return *new(T), err
	}
	return found[0], err
}

// WorkingListing returns a bot's working copy without its contents.
func (q Queries) WorkingListing(ctx context.Context, botID int64) (WorkingCopy, error) {
	return firstOrZero(list[WorkingCopy](ctx, q, `SELECT revision, listing, saved_at FROM working_copies WHERE bot_id = $1`, botID))
}

// WorkingCopy returns a bot's working copy with its contents.
func (q Queries) WorkingCopy(ctx context.Context, botID int64) (WorkingCopy, error) {
	return firstOrZero(list[WorkingCopy](ctx, q, `SELECT revision, listing, saved_at, paths, contents
		FROM working_copies x`+listedContents+` WHERE x.bot_id = $1`, botID))
}

// SnapshotContents returns one of a bot's snapshots as a working copy without a revision.
func (q Queries) SnapshotContents(ctx context.Context, botID, id int64) (WorkingCopy, error) {
	return one[WorkingCopy](ctx, q, locale.New("snapshot"), `SELECT listing, paths, contents
		FROM working_snapshots x`+listedContents+` WHERE x.bot_id = $1 AND x.id = $2`, botID, id)
}

// LastWorkedOn lists an owner's bots in a contest, beginning with the one that was last edited or submitted.
func (q Queries) LastWorkedOn(ctx context.Context, contestID, ownerID int64) ([]contest.Bot, error) {
	return list[contest.Bot](ctx, q, selectBots+`WHERE b.contest_id = $1 AND b.owner_id = $2
		ORDER BY greatest((SELECT saved_at FROM working_copies WHERE bot_id = b.id),
			(SELECT max(effective_at) FROM activations WHERE bot_id = b.id)) DESC NULLS LAST, b.id`, contestID, ownerID)
}

// WorkingFileSizes gives the size of each file that is stored for a bot, by hash.
func (q Queries) WorkingFileSizes(ctx context.Context, botID int64) (map[string]int, error) {
	return value[map[string]int](ctx, q, `SELECT coalesce(json_object_agg(hash, octet_length(content)), '{}')
		FROM working_files WHERE bot_id = $1`, botID)
}

// WorkingBytes adds up the files of all of an owner's working copies and snapshots.
func (q Queries) WorkingBytes(ctx context.Context, ownerID int64) (int64, error) {
	return value[int64](ctx, q, `SELECT coalesce(sum(octet_length(content)), 0) FROM working_files
		WHERE bot_id IN (SELECT id FROM bots WHERE owner_id = $1)`, ownerID)
}

// PutWorkingFile stores a file for a bot, unless it has it.
func (tx *Tx) PutWorkingFile(ctx context.Context, botID int64, hash string, content []byte) error {
	return tx.exec(ctx, `INSERT INTO working_files VALUES ($1, $2, coalesce($3, ''::bytea)) ON CONFLICT DO NOTHING`, botID, hash, content)
}

// SetWorkingListing makes a listing the next revision of a bot's working copy, and returns its number.
func (tx *Tx) SetWorkingListing(ctx context.Context, botID int64, listing contest.Listing) (int64, error) {
	return value[int64](ctx, tx.Queries, `INSERT INTO working_copies (bot_id, revision, listing) VALUES ($1, 1, $2)
		ON CONFLICT (bot_id) DO UPDATE SET revision = working_copies.revision + 1, listing = $2, saved_at = now()
		RETURNING revision`, botID, listing)
}

// Snapshots lists a bot's snapshots, newest first.
func (q Queries) Snapshots(ctx context.Context, botID int64) ([]contest.Snapshot, error) {
	return list[contest.Snapshot](ctx, q, `SELECT id, reason, listing, made_at FROM working_snapshots WHERE bot_id = $1 ORDER BY id DESC`, botID)
}

// HasSnapshotWithin reports whether a snapshot of a bot was made lately.
func (q Queries) HasSnapshotWithin(ctx context.Context, botID int64, period time.Duration) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM working_snapshots WHERE bot_id = $1 AND made_at > now() - $2::interval)`, botID, period)
}

// AddSnapshot keeps a listing. Of the bot's snapshots for the same reason, only the newest few stay, and none twice.
func (tx *Tx) AddSnapshot(ctx context.Context, botID int64, listing contest.Listing, reason contest.SnapshotReason, keep int) error {
	return tx.exec(ctx, `WITH dropped AS (
			DELETE FROM working_snapshots WHERE bot_id = $1 AND reason = $3 AND id NOT IN (
				SELECT id FROM working_snapshots WHERE bot_id = $1 AND reason = $3 AND listing <> $2 ORDER BY id DESC LIMIT $4::integer - 1)
		) INSERT INTO working_snapshots (bot_id, listing, reason) VALUES ($1, $2, $3)`, botID, listing, reason, keep)
}

// DeleteOldestSnapshot returns the bot whose snapshot it was, or 0 if the owner has none from before this transaction.
func (tx *Tx) DeleteOldestSnapshot(ctx context.Context, ownerID int64) (int64, error) {
	return firstOrZero(column[int64](ctx, tx.Queries, `DELETE FROM working_snapshots WHERE id = (
		SELECT min(s.id) FROM working_snapshots s JOIN bots b ON b.id = s.bot_id WHERE b.owner_id = $1 AND s.made_at <> now())
		RETURNING bot_id`, ownerID))
}

// DeleteUnlistedFiles deletes those of a bot's files that neither its working copy nor a snapshot has.
func (tx *Tx) DeleteUnlistedFiles(ctx context.Context, botID int64) error {
	return tx.exec(ctx, `DELETE FROM working_files WHERE bot_id = $1 AND hash NOT IN (
		SELECT l.value FROM (SELECT listing FROM working_copies WHERE bot_id = $1
			UNION ALL SELECT listing FROM working_snapshots WHERE bot_id = $1) x, jsonb_each_text(x.listing->'hashes') l)`, botID)
}

// DeleteWorkingCopies deletes all that an owner has in the workshop.
func (q Queries) DeleteWorkingCopies(ctx context.Context, ownerID int64) error {
	return q.exec(ctx, `WITH own AS (SELECT id FROM bots WHERE owner_id = $1),
		copies AS (DELETE FROM working_copies WHERE bot_id IN (TABLE own)),
		snapshots AS (DELETE FROM working_snapshots WHERE bot_id IN (TABLE own)),
		setups AS (DELETE FROM workshop_setups WHERE user_id = $1)
		DELETE FROM working_files WHERE bot_id IN (TABLE own)`, ownerID)
}
