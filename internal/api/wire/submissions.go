package wire

import "time"

// SubmissionRequest is a new version of a bot, given as exactly one of Source, URL and Files.
type SubmissionRequest struct {
	Bot           string            `json:"bot" doc:"A new name creates a bot."`
	Division      string            `json:"division,omitempty" doc:"A role or a league. Left out, the league that the bot has reached."`
	Source        string            `json:"source,omitempty" doc:"The text of one file."`
	URL           string            `json:"url,omitempty" doc:"A GitHub repository, folder, file or gist."`
	Files         map[string][]byte `json:"files,omitempty" doc:"Contents in base64 by path, in any encoding; or one zip."`
	Language      string            `json:"language,omitempty" doc:"Overrides what is detected."`
	Entry         string            `json:"entry,omitempty" doc:"Overrides the entry point that is detected."`
	Include       []string          `json:"include,omitempty" doc:"Files, folders or patterns such as nets/*.png that must not be left out."`
	PublishSource bool              `json:"publish_source,omitempty"`
	Draft         bool              `json:"draft,omitempty" doc:"Only build it, for unrated matches. Its last status is built."`
	InviteCode    string            `json:"invite_code,omitempty" doc:"Needed once, in a contest that has one."`
	Owner         string            `json:"owner,omitempty" doc:"For admins: the entrant on whose behalf it is sent."`
}

// The statuses at which a submission rests.
const (
	StatusBuilt   = "built"
	StatusPlaying = "playing"
	StatusRanked  = "ranked"
	StatusFailed  = "failed"
)

// Version is a submission in a list.
type Version struct {
	ID            int64      `json:"id"`
	BotID         int64      `json:"bot_id"`
	Bot           string     `json:"bot"`
	Owner         string     `json:"owner"`
	Version       int        `json:"version" doc:"Counts from 1 within its bot. A draft has 0."`
	Status        string     `json:"status" enum:"queued,fetching,building,built,trial,playing,ranked,failed"`
	Division      string     `json:"division" doc:"Where it entered."`
	Language      string     `json:"language"`
	PublishSource bool       `json:"publish_source"`
	Entry         string     `json:"entry,omitempty"`
	URL           string     `json:"url,omitempty"`
	Commit        string     `json:"commit,omitempty"`
	PinnedAt      *time.Time `json:"pinned_at,omitempty"`
	Failure       string     `json:"failure,omitempty"`
	AcceptedAt    time.Time  `json:"accepted_at"`
	WaitSeconds   int64      `json:"wait_seconds,omitempty" doc:"In the queue and a single submission: about how long until its first rank or, for a draft, its build."`
}

// Versions is a page of a bot's submissions, newest first.
type Versions struct {
	Submissions []Version `json:"submissions"`
	Page
}

// Submission is a version and its progress. The logs are empty but for its owner and admins.
type Submission struct {
	Version
	Contest      string   `json:"contest"`
	Active       bool     `json:"active" doc:"Whether its bot plays with this version now."`
	Candidates   []string `json:"candidates,omitempty" doc:"The files that could be the entry point."`
	Include      []string `json:"include,omitempty" doc:"What was asked to be put back."`
	LeftOut      []string `json:"left_out,omitempty" doc:"Up to 200 files, and folders with a final slash, that the bot does not get."`
	LeftOutFiles int      `json:"left_out_files,omitempty" doc:"How many files that is in all."`
	Log          string   `json:"log" doc:"The steps, the build log and the traceback, as one text."`
	Steps        []Step   `json:"steps"`
	BuildLog     string   `json:"build_log"`
	Traceback    string   `json:"traceback,omitempty" doc:"After a failed trial: its stderr on the turn of the fault."`
	Standing     *Row     `json:"standing,omitempty"`
}

// Step is one line of a submission's log.
type Step struct {
	Status string    `json:"status"`
	Level  string    `json:"level" enum:"info,warning,error"`
	Text   string    `json:"text"`
	At     time.Time `json:"at"`
}

// Source is a submission's files as they were sent.
type Source struct {
	Files map[string][]byte `json:"files" doc:"Contents in base64 by path."`
}

// PublishRequest publishes a source, or takes it back.
type PublishRequest struct {
	PublishSource bool `json:"publish_source"`
}

// Bot is a named entry of one user, in one role.
type Bot struct {
	ID               int64     `json:"id"`
	Name             string    `json:"name"`
	Owner            string    `json:"owner"`
	Contest          string    `json:"contest"`
	Role             string    `json:"role"`
	Division         string    `json:"division"`
	ActiveID         int64     `json:"active_submission_id,omitempty" doc:"Absent before the first trial is passed, and once withdrawn."`
	Latest           *Version  `json:"latest,omitempty" doc:"Its newest submission, which may be pending or have failed."`
	Standing         *Row      `json:"standing,omitempty" doc:"That of the active submission."`
	Disqualification string    `json:"disqualification,omitempty"`
	CreatedAt        time.Time `json:"created_at"`
}

// Bots is a page of bots.
type Bots struct {
	Bots []Bot `json:"bots"`
	Page
}

// Queue is what the workers have before them.
type Queue struct {
	Submissions []Version `json:"submissions" doc:"In the order in which they are expected to be served."`
	Matches     int       `json:"matches"`
	Workers     int       `json:"workers"`
	Slots       int       `json:"slots"`
	Page
}

// Worker is a process that builds and plays.
type Worker struct {
	ID           string    `json:"id"`
	Host         string    `json:"host"`
	Architecture string    `json:"architecture"`
	Slots        int       `json:"slots"`
	Runtimes     []Runtime `json:"runtimes"`
	StartedAt    time.Time `json:"started_at"`
	SeenAt       time.Time `json:"seen_at"`
}

// Workers is a page of the live workers.
type Workers struct {
	Workers []Worker `json:"workers"`
	Page
}

// ParkedJob is a job that kept failing.
type ParkedJob struct {
	ID        int64     `json:"id"`
	Kind      string    `json:"kind"`
	Args      string    `json:"args"`
	Attempt   int       `json:"attempt"`
	LastError string    `json:"last_error"`
	ParkedAt  time.Time `json:"parked_at"`
}

// ParkedJobs is a page of them, newest first.
type ParkedJobs struct {
	Jobs []ParkedJob `json:"jobs"`
	Page
}
