package contest

import (
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
)

// RunState is a run's place in the life of a leaderboard.
type RunState string

// The states of a run. One of a rerun is RunUnpublished until it becomes current or is dropped.
const (
	RunUnpublished RunState = "rerun" // the API has this name for it
	RunCurrent     RunState = "current"
	RunPast        RunState = "past"
	RunDropped     RunState = "dropped"
)

// Public reports whether the run is, or once was, the leaderboard.
func (s RunState) Public() bool { return s == RunCurrent || s == RunPast }

// Format is how a run's matches are chosen.
type Format string

// The formats of a run.
const (
	Ladder     Format = "ladder"
	RoundRobin Format = "round_robin"
	Finals     Format = "finals"
	Knockout   Format = "knockout"
)

// Run is the set of matches that a leaderboard counts.
//
// Publishing seals a rerun's run: its table is stored, and never changes. Whatever comes later goes to a new run
// that has the sealed one as its base, and counts its matches too. For a final that is a revision, which is
// sealed at once. Otherwise it is a ladder.
type Run struct {
	ID            int64
	ContestID     int64
	GameVersionID int64
	League        string
	State         RunState
	Format        Format
	RerunID       int64
	BaseID        int64
	// SealedAt is nil while the table can change.
	SealedAt *time.Time
	// FrozenAt is when the leaderboard was frozen, or nil. The ladder plays on, and its table is not stored until the thaw.
	FrozenAt *time.Time
	// Final means that the league takes no more matches while this run is current.
	Final bool
	// Revision is 0 for a final as it was published, and counts the rulings since. Ruling is the latest.
	Revision int
	Ruling
	// Played counts the finished matches, as of FittedAt.
	Played int64
	// ByWins means that the order is that of games won, as after a full round robin.
	ByWins    bool
	FittedAt  *time.Time
	CreatedAt time.Time
}

// Open reports whether the run takes matches.
func (r Run) Open() bool {
	return r.SealedAt == nil && (r.State == RunCurrent || r.State == RunUnpublished)
}

// Standing is what a ratings refresh finds for one version in a run. Ranks are 0 unless it is shown.
type Standing struct {
	SubmissionID int64   `json:"submission_id"`
	Shown        bool    `json:"shown"`
	Rank         int     `json:"rank"`
	BestRank     int     `json:"best_rank"`
	WorstRank    int     `json:"worst_rank"`
	Rating       float64 `json:"rating"`
	Low          float64 `json:"low"`
	High         float64 `json:"high"`
	// Games counts matches. Wins, Draws and Losses count opponents, so at four seats a game adds three to them.
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	Faults int `json:"faults"`
	// MeanPlace is the average finishing place. Those who tie share the mean of their places.
	MeanPlace float64 `json:"mean_place"`
}

// Row is one line of a leaderboard.
type Row struct {
	Standing
	RunID    int64
	Division string
	BotID    int64
	Bot      string
	OwnerID  int64
	Owner    string
	Version  int
	Language string
	Public   bool
}

// ProvisionalGames is the number of games below which a rating is provisional.
const ProvisionalGames = 50

// Provisional reports whether the row rests on few games.
func (r Row) Provisional() bool { return r.Games < ProvisionalGames }

// IsHouse reports whether the row is a house bot's.
func (r Row) IsHouse() bool { return r.OwnerID == identity.HouseID }

// IsBoss reports whether the row is the house bot that guards a division.
func (r Row) IsBoss(division game.Division) bool { return r.IsHouse() && r.Bot == division.Boss }

// RowFilter chooses a page of a leaderboard. Zero values do not filter.
type RowFilter struct {
	// Search matches part of a bot's or its owner's name.
	Search   string
	Language string
	OwnerID  int64
	Offset   int
	Limit    int
}

// Board is a division in a run that the reader may see.
type Board struct {
	Division game.Division
	Run      Run
}

// Leaderboard is a page of a board.
type Leaderboard struct {
	Board
	Rows []Row
	// Total counts the rows that pass the filter.
	Total int
}

// RankChange is a row of a rerun beside the same bot's place before it. OldRank is 0 if it had none.
type RankChange struct {
	Row
	OldRank   int
	OldRating float64
}

// RatingPoint is one point of a bot's rating history.
type RatingPoint struct {
	Version           int
	League            string
	Games             int
	Rating, Low, High float64
	At                time.Time
}

// Record is how a submission has done against one bot.
type Record struct {
	BotID               int64
	Bot, Owner          string
	Wins, Draws, Losses int
}

// Pairing is how one submission did against another in a run.
type Pairing struct {
	OwnID, OpponentID   int64
	Wins, Draws, Losses int
}

// Games counts the matches behind a pairing.
func (p Pairing) Games() int { return p.Wins + p.Draws + p.Losses }
