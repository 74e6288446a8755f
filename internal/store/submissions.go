package store

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

var aSubmission = locale.New("submission", "提出")

// SubmissionStatus is how far a submission has come.
type SubmissionStatus string

// The statuses of a submission, in order. A draft ends at Built.
const (
	Queued   SubmissionStatus = "queued"
	Fetching SubmissionStatus = "fetching"
	Building SubmissionStatus = "building"
	Built    SubmissionStatus = "built"
	OnTrial  SubmissionStatus = "trial"
	Playing  SubmissionStatus = "playing"
	Ranked   SubmissionStatus = "ranked"
	Failed   SubmissionStatus = "failed"
)

const pendingStatuses = `('queued', 'fetching', 'building', 'trial')`

// Pending reports whether the submission has yet to pass or fail its trial.
func (s SubmissionStatus) Pending() bool {
	return slices.Contains([]SubmissionStatus{Queued, Fetching, Building, OnTrial}, s)
}

// Passed reports whether the submission came through its trial.
func (s SubmissionStatus) Passed() bool { return s == Playing || s == Ranked }

// Submission is one immutable version of a bot.
type Submission struct {
	ID        int64
	BotID     int64
	Bot       string
	Role      string
	OwnerID   int64
	Owner     string
	ContestID int64
	// Version counts from 1 within a bot. A draft, which is only tried, has 0.
	Version  int
	Status   SubmissionStatus
	Division string
	Public   bool
	URL      string
	Commit   string
	PinnedAt *time.Time
	// SourceHash is empty until a URL has been fetched.
	SourceHash string
	Language   string
	Entry      string
	// Candidates are the files that could be the entry point.
	Candidates []string
	// SameAs, unless 0, is the earlier submission whose source the URL turned out to hold.
	SameAs      int64
	ArtifactKey string
	BuildLog    string
	Failure     locale.Text
	// TrialDivision, unless empty, is where a trial is due.
	TrialDivision string
	// MatchMillis is how long its trial matches took on average.
	MatchMillis int
	AcceptedAt  time.Time
}

// selectSubmissions leaves out the build log, which is large and which lists do not need.
const (
	submissionColumns = `SELECT s.id, s.bot_id, b.name AS bot, b.role, b.owner_id, u.name AS owner, b.contest_id, s.version,
	s.status, s.division, s.public, s.url, s.commit, s.pinned_at, coalesce(s.source_hash, '') AS source_hash, s.language,
	s.entry, s.candidates, coalesce(s.same_as, 0) AS same_as, coalesce(s.artifact_key, '') AS artifact_key, s.failure,
	s.trial_division, s.match_millis, s.accepted_at`
	submissionTables  = ` FROM submissions s JOIN bots b ON b.id = s.bot_id JOIN users u ON u.id = b.owner_id `
	selectSubmissions = submissionColumns + submissionTables
)

// SubmissionByID finds a submission. It alone fills in BuildLog.
func (q Queries) SubmissionByID(ctx context.Context, id int64) (Submission, error) {
	return one[Submission](ctx, q, aSubmission, submissionColumns+`, s.build_log`+submissionTables+`WHERE s.id = $1`, id)
}

// SubmissionsByID finds several submissions at once.
func (q Queries) SubmissionsByID(ctx context.Context, ids []int64) (map[int64]Submission, error) {
	found, err := list[Submission](ctx, q, selectSubmissions+`WHERE s.id = ANY($1)`, ids)
	byID := make(map[int64]Submission, len(found))
	for _, submission := range found {
		byID[submission.ID] = submission
	}
	return byID, err
}

// Label is what names a submission in a list of matches.
type Label struct {
	SubmissionID, BotID, OwnerID int64
	Bot, Owner, Language         string
	// Version is 0 for a draft.
	Version int
}

// Labels finds those of several submissions at once.
func (q Queries) Labels(ctx context.Context, ids []int64) (map[int64]Label, error) {
	found, err := list[Label](ctx, q, `SELECT s.id AS submission_id, s.bot_id, b.owner_id, b.name AS bot, u.name AS owner,
		s.language, s.version`+submissionTables+`WHERE s.id = ANY($1)`, ids)
	byID := make(map[int64]Label, len(found))
	for _, label := range found {
		byID[label.SubmissionID] = label
	}
	return byID, err
}

// Versions lists a bot's submissions, newest first, without drafts and repeats.
func (q Queries) Versions(ctx context.Context, botID int64) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.bot_id = $1 AND s.version > 0 AND s.same_as IS NULL ORDER BY s.id DESC`, botID)
}

// PendingSubmissions lists what has yet to pass or fail, oldest first.
func (q Queries) PendingSubmissions(ctx context.Context) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.status IN `+pendingStatuses+` ORDER BY s.id`)
}

// CountPendingBefore counts a contest's versions that were accepted by a time and are still pending.
func (q Queries) CountPendingBefore(ctx context.Context, contestID int64, accepted time.Time) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM submissions s JOIN bots b ON b.id = s.bot_id
		WHERE b.contest_id = $1 AND s.accepted_at <= $2 AND s.version > 0 AND s.status IN `+pendingStatuses, contestID, accepted)
}

// SubmissionLoad is how much one user has asked of the workers lately.
type SubmissionLoad struct{ Recent, Pending int }

// LoadOf counts a user's submissions within a period, and those still pending.
func (q Queries) LoadOf(ctx context.Context, ownerID int64, period time.Duration) (SubmissionLoad, error) {
	return one[SubmissionLoad](ctx, q, aSubmission, `SELECT count(*) FILTER (WHERE s.accepted_at > now() - $2::interval) AS recent,
		count(*) FILTER (WHERE s.status IN `+pendingStatuses+`) AS pending
		FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE b.owner_id = $1`, ownerID, period)
}

// TrialsDue lists each user's oldest submission that awaits a trial, unless that user has one under way.
// The house's bots need none.
func (q Queries) TrialsDue(ctx context.Context) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE s.id IN (
		SELECT min(due.id) FROM submissions due JOIN bots ON bots.id = due.bot_id
		WHERE due.trial_division <> '' AND NOT EXISTS (
			SELECT FROM matches m JOIN submissions tried ON tried.id = m.subject_id JOIN bots owned ON owned.id = tried.bot_id
			WHERE m.status IN ('pending', 'parked') AND m.kind = 'trial'
				AND (tried.id = due.id OR m.status = 'pending' AND owned.owner_id = bots.owner_id))
		GROUP BY bots.owner_id) ORDER BY s.id`)
}

// CreateSubmission adds a queued submission and returns its id. Unless it is a draft, it gets the bot's next version number.
func (tx *Tx) CreateSubmission(ctx context.Context, s Submission, draft bool) (int64, error) {
	return value[int64](ctx, tx.Queries, `INSERT INTO submissions
		(bot_id, version, status, division, public, url, source_hash, language, entry, candidates, accepted_at)
		SELECT $1, CASE WHEN $2 THEN 0 ELSE coalesce(max(version), 0) + 1 END, 'queued', $3, $4, $5, nullif($6, ''), $7, $8, $9, $10
		FROM submissions WHERE bot_id = $1 AND same_as IS NULL RETURNING id`,
		s.BotID, draft, s.Division, s.Public, s.URL, s.SourceHash, s.Language, s.Entry, s.Candidates, s.AcceptedAt)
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

// SaveSubmission stores the fields that change as a submission advances, with the steps that tell of it.
// Hold the owner's lock.
func (tx *Tx) SaveSubmission(ctx context.Context, s Submission, steps ...Step) error {
	err := tx.exec(ctx, `UPDATE submissions SET status = $2, division = $3, public = $4, commit = $5, pinned_at = $6,
		source_hash = nullif($7, ''), language = $8, entry = $9, candidates = $10, same_as = nullif($11::bigint, 0),
		artifact_key = nullif($12, ''), build_log = $13, failure = $14, trial_division = $15, match_millis = $16 WHERE id = $1`,
		s.ID, s.Status, s.Division, s.Public, s.Commit, s.PinnedAt, s.SourceHash, s.Language, s.Entry, s.Candidates,
		s.SameAs, s.ArtifactKey, Text(s.BuildLog), storable(s.Failure), s.TrialDivision, s.MatchMillis)
	if err != nil {
		return err
	}
	return tx.AddSteps(ctx, s.ID, steps...)
}

// Unpublish makes all of a user's source private.
func (q Queries) Unpublish(ctx context.Context, ownerID int64) error {
	return q.exec(ctx, `UPDATE submissions SET public = false WHERE bot_id IN (SELECT id FROM bots WHERE owner_id = $1)`, ownerID)
}

// Level is how much attention a step deserves.
type Level string

// The levels of a step.
const (
	Info    Level = "info"
	Warning Level = "warning"
	Error   Level = "error"
)

// Step is one line of a submission's log.
type Step struct {
	Status SubmissionStatus
	Level  Level
	Text   locale.Text
	At     time.Time
}

// Note is a step for information, formatted as by locale.Sprintf.
func Note(en, ja string, args ...any) Step {
	return Step{Level: Info, Text: locale.Sprintf(en, ja, args...)}
}

// Warn is a Note that deserves attention.
func Warn(en, ja string, args ...any) Step {
	return Step{Level: Warning, Text: locale.Sprintf(en, ja, args...)}
}

// AddSteps appends to a submission's log, under its present status, and tells those who watch it.
// A step that repeats the last one, as after a retry, is left out.
func (q Queries) AddSteps(ctx context.Context, submissionID int64, steps ...Step) error {
	for _, step := range steps {
		err := q.exec(ctx, `INSERT INTO submission_steps (submission_id, status, level, text)
			SELECT id, status, $2, $3 FROM submissions WHERE id = $1
				AND $3::jsonb IS DISTINCT FROM (SELECT text FROM submission_steps WHERE submission_id = $1 ORDER BY id DESC LIMIT 1)`,
			submissionID, step.Level, storable(step.Text))
		if err != nil {
			return err
		}
	}
	return q.Notify(ctx, SubmissionChanged.Of(submissionID), QueueChanged)
}

// Steps returns a submission's log.
func (q Queries) Steps(ctx context.Context, submissionID int64) ([]Step, error) {
	return list[Step](ctx, q, `SELECT status, level, text, at FROM submission_steps WHERE submission_id = $1 ORDER BY id`, submissionID)
}
