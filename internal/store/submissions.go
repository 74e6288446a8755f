package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

var aSubmission = locale.New("submission")

const (
	pendingStatuses = `('queued', 'fetching', 'building', 'trial')`
	passedStatuses  = `('playing', 'ranked')`
)

// Submission is one immutable version of a bot. Its build log and its selection of files are large, and read apart.
type Submission struct {
	contest.Summary
	// Published is its author's choice, which is what is stored. Public is false while a setting withholds the source.
	Published bool
	// OnBehalf means that an admin sent it for its owner.
	OnBehalf bool
	URL      string
	Commit   string
	// SourceHash is empty until a URL has been fetched, and after an old draft was cleared away.
	SourceHash string
	Entry      string
	// Include names the files that its author asked to have put back.
	Include []string
	// Candidates are the files that could be the entry point.
	Candidates []string
	// SameAs is, for a repeated one, the earlier submission whose source its URL turned out to hold.
	SameAs      int64
	ArtifactKey string
	Failure     locale.Text
	// TrialDivision, unless empty, is where a trial is due: for entry while it is on trial, and later for promotion.
	TrialDivision string
	// MatchMillis is its part of a match's time, going by its latest matches. It is 0 before the first.
	MatchMillis int
}

const (
	submissionTables  = ` FROM submissions s JOIN bots b ON b.id = s.bot_id JOIN users u ON u.id = b.owner_id `
	selectSubmissions = `SELECT s.id, s.bot_id, b.name AS bot, b.role, b.owner_id, u.name AS owner, b.contest_id, s.version,
	u.team_of IS NOT NULL AS owner_is_team,
	` + sourceIsPublic + `, s.public AS published,
	s.status, s.division, s.on_behalf, s.url, s.commit, s.pinned_at, coalesce(s.source_hash, '') AS source_hash, s.language,
	s.entry, s.include, s.candidates, coalesce(s.same_as, 0) AS same_as, coalesce(s.artifact_key, '') AS artifact_key, s.failure,
	s.trial_division, s.match_millis, s.accepted_at` + submissionTables
)

// SubmissionByID finds a submission.
func (q Queries) SubmissionByID(ctx context.Context, id int64) (Submission, error) {
	if identity.ReaderOf(ctx) == nil { // PostgreSQL keeps the plan of this one
		return one[Submission](ctx, q, aSubmission, selectSubmissions+`WHERE s.id = $1`, id)
	}
	return one[Submission](ctx, q, aSubmission, selectSubmissions+`WHERE s.id = $1 AND `+readable("b.contest_id", "$2"), id, insiderOf(ctx))
}

// SubmissionsByID finds several submissions at once.
func (q Queries) SubmissionsByID(ctx context.Context, ids []int64) (map[int64]Submission, error) {
	found, err := list[Submission](ctx, q, selectSubmissions+`WHERE s.id = ANY($1) AND `+readable("b.contest_id", "$2"), ids, insiderOf(ctx))
	byID := make(map[int64]Submission, len(found))
	for _, submission := range found {
		byID[submission.ID] = submission
	}
	return byID, err
}

// Seats finds what names several submissions in a list of matches.
func (q Queries) Seats(ctx context.Context, ids []int64) (map[int64]contest.Occupant, error) {
	found, err := list[contest.Occupant](ctx, q.lookups(), `SELECT s.id AS submission_id, s.bot_id, b.owner_id, b.name AS bot, u.name AS owner,
		s.language, s.version`+submissionTables+`WHERE s.id = ANY($1)`, ids)
	byID := make(map[int64]contest.Occupant, len(found))
	for _, seat := range found {
		byID[seat.SubmissionID] = seat
	}
	return byID, err
}

// Versions lists a bot's submissions, newest first, without drafts and repeats.
func (q Queries) Versions(ctx context.Context, botID int64) ([]Submission, error) {
	return list[Submission](ctx, q.lookups(), selectSubmissions+`WHERE s.bot_id = $1 AND s.version > 0 AND s.same_as IS NULL ORDER BY s.id DESC`, botID)
}

// PendingSubmissions lists what has yet to pass or fail, oldest first.
func (q Queries) PendingSubmissions(ctx context.Context) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.status IN `+pendingStatuses+` AND `+listed("b.contest_id", "$1")+` ORDER BY s.id`,
		insiderOf(ctx))
}

// PendingEntrants lists the pending versions in some roles that were accepted by a time, and whose bots may take part in a rerun.
func (q Queries) PendingEntrants(ctx context.Context, contestID int64, roles []string, accepted time.Time) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.status IN `+pendingStatuses+` AND b.contest_id = $1 AND b.role = ANY($2)
		AND s.accepted_at <= `+cutOff("$3")+` AND s.version > 0 AND b.disqualification = '' AND NOT u.suspended AND NOT u.deleted ORDER BY s.id`,
		contestID, roles, accepted)
}

// UnrankedIn lists the versions in some divisions that have passed their trial and await a first rank.
func (q Queries) UnrankedIn(ctx context.Context, contestID int64, divisions []string) ([]int64, error) {
	return column[int64](ctx, q, `SELECT s.id FROM submissions s JOIN bots b ON b.id = s.bot_id
		WHERE s.status = 'playing' AND b.contest_id = $1 AND s.division = ANY($2) ORDER BY s.id`, contestID, divisions)
}

// SubmissionLoad is how much one user has asked of the workers lately.
type SubmissionLoad struct{ Recent, Pending int }

// LoadOf counts a user's submissions within a period, but for the workshop's drafts, and all that are still pending.
func (q Queries) LoadOf(ctx context.Context, ownerID int64, period time.Duration) (SubmissionLoad, error) {
	return one[SubmissionLoad](ctx, q, aSubmission, `SELECT count(*) FILTER (WHERE s.accepted_at > now() - $2::interval AND s.workshop_key IS NULL) AS recent,
		count(*) FILTER (WHERE s.status IN `+pendingStatuses+`) AS pending
		FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE b.owner_id = $1`, ownerID, period)
}

// TrialsDue lists each user's oldest submission in each contest that awaits a trial, unless that user has one under way there.
// One whose languages no worker has does not count as under way, or it would hold up the user's others.
func (q Queries) TrialsDue(ctx context.Context) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.id IN (
		SELECT min(due.id) FROM submissions due JOIN bots ON bots.id = due.bot_id
		WHERE due.trial_division <> '' AND NOT EXISTS (
			SELECT FROM matches m JOIN submissions tried ON tried.id = m.subject_id JOIN bots owned ON owned.id = tried.bot_id
			WHERE m.status IN `+unplayedStatuses+` AND m.kind = 'trial' AND (tried.id = due.id
				OR m.status = 'pending' AND (owned.owner_id, owned.contest_id) = (bots.owner_id, bots.contest_id)
					AND EXISTS (SELECT`+liveWorkers+` AND languages @> jsonb_build_array(jsonb_build_object('name', tried.language)))))
		GROUP BY bots.owner_id, bots.contest_id) ORDER BY s.id`)
}

// CreateSubmission adds a queued submission and returns it. Unless it is a draft, it gets the bot's next version number.
func (tx *Tx) CreateSubmission(ctx context.Context, s Submission, draft bool) (Submission, error) {
	id, err := value[int64](ctx, tx.Queries, `INSERT INTO submissions
		(bot_id, version, status, division, public, on_behalf, url, language, entry, include, accepted_at)
		SELECT $1, CASE WHEN $2 THEN 0 ELSE coalesce(max(version), 0) + 1 END, 'queued', $3, $4, $5, $6, $7, $8, $9, $10
		FROM submissions WHERE bot_id = $1 AND same_as IS NULL RETURNING id`,
		s.BotID, draft, s.Division, s.Published, s.OnBehalf, s.URL, s.Language, s.Entry, s.Include, s.AcceptedAt)
	if err != nil {
		return Submission{}, err
	}
	return tx.SubmissionByID(ctx, id)
}

// LockSubmission takes the lock of a submission's owner, and then reads the submission.
func (tx *Tx) LockSubmission(ctx context.Context, id int64) (Submission, error) {
	err := tx.exec(ctx, `SELECT FROM users WHERE id = (SELECT owner_id FROM bots b JOIN submissions s ON s.bot_id = b.id WHERE s.id = $1)
		FOR NO KEY UPDATE`, id)
	if err != nil {
		return Submission{}, err
	}
	return tx.SubmissionByID(ctx, id)
}

// SaveSubmission stores the fields that can change, but for the status, with the steps that tell of it. Hold the owner's lock.
func (tx *Tx) SaveSubmission(ctx context.Context, s Submission, steps ...contest.LogLine) error {
	return tx.saveSubmission(ctx, s, s.Status, steps)
}

// AdvanceSubmission is SaveSubmission with a move to the next status. Only package lifecycle calls it.
func (tx *Tx) AdvanceSubmission(ctx context.Context, s Submission, next contest.SubmissionStatus, steps ...contest.LogLine) error {
	if !s.Status.CanBecome(next) {
		return fmt.Errorf("submission %d cannot go from %s to %s", s.ID, s.Status, next)
	}
	return tx.saveSubmission(ctx, s, next, steps)
}

func (tx *Tx) saveSubmission(ctx context.Context, s Submission, status contest.SubmissionStatus, steps []contest.LogLine) error {
	saved, err := tx.changed(ctx, `UPDATE submissions SET status = $3, division = $4, public = $5, commit = $6, pinned_at = $7,
		source_hash = nullif($8, ''), language = $9, entry = $10, candidates = $11, same_as = nullif($12::bigint, 0),
		artifact_key = nullif($13, ''), failure = $14, trial_division = $15 WHERE id = $1 AND status = $2`,
		s.ID, s.Status, status, s.Division, s.Published, s.Commit, s.PinnedAt, s.SourceHash, s.Language, s.Entry, s.Candidates,
		s.SameAs, s.ArtifactKey, storable(s.Failure), s.TrialDivision)
	if err != nil {
		return err
	}
	if !saved {
		return fmt.Errorf("submission %d is no longer %s", s.ID, s.Status)
	}
	return tx.AddSteps(ctx, s.ID, steps...)
}

// BuildLog returns what the compiler said of a submission.
func (q Queries) BuildLog(ctx context.Context, id int64) (string, error) {
	return value[string](ctx, q, `SELECT build_log FROM submissions WHERE id = $1`, id)
}

// SetBuildLog stores what the compiler said.
func (q Queries) SetBuildLog(ctx context.Context, id int64, log string) error {
	return q.exec(ctx, `UPDATE submissions SET build_log = $2 WHERE id = $1`, id, contest.Storable(log))
}

// Selection returns which files are the bot, or nil for a submission of the first release that has not been looked at since.
func (q Queries) Selection(ctx context.Context, id int64) (json.RawMessage, error) {
	return value[[]byte](ctx, q, `SELECT selection FROM submissions WHERE id = $1`, id)
}

// SetSelection stores which files are the bot, unless that has been decided already.
func (q Queries) SetSelection(ctx context.Context, id int64, selection any) error {
	return q.exec(ctx, `UPDATE submissions SET selection = $2 WHERE id = $1 AND selection IS NULL`, id, selection)
}

// AddSteps appends to a submission's log, under its present status, and tells those who watch it.
// A step that repeats the last one, as after a retry, is left out.
func (q Queries) AddSteps(ctx context.Context, submissionID int64, steps ...contest.LogLine) error {
	for _, step := range steps {
		err := q.exec(ctx, `INSERT INTO submission_steps (submission_id, status, level, text)
			SELECT id, status, $2, $3 FROM submissions WHERE id = $1
				AND $3::jsonb IS DISTINCT FROM (SELECT text FROM submission_steps WHERE submission_id = $1 ORDER BY id DESC LIMIT 1)`,
			submissionID, step.Level, storable(step.Text))
		if err != nil {
			return err
		}
	}
	// The second topic is topic.Queue or topic.QueueOf.
	return q.exec(ctx, `SELECT pg_notify($2, $3), pg_notify($2, CASE c.visibility WHEN 'public' THEN $4 ELSE $4 || ':' || c.id END)
		FROM submissions s JOIN bots b ON b.id = s.bot_id JOIN contests c ON c.id = b.contest_id WHERE s.id = $1`,
		submissionID, channel, topic.Submission.Of(submissionID), topic.Queue)
}

// Steps returns a submission's log.
func (q Queries) Steps(ctx context.Context, submissionID int64) ([]contest.LogLine, error) {
	return list[contest.LogLine](ctx, q, `SELECT status, level, text, at FROM submission_steps WHERE submission_id = $1 ORDER BY id`, submissionID)
}
