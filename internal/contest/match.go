package contest

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/rating"
)

// MatchKind is why a match is played. Only ladder and rerun matches are rated.
type MatchKind string

// The kinds of match.
const (
	LadderMatch  MatchKind = "ladder"
	RerunMatch   MatchKind = "rerun"
	TrialMatch   MatchKind = "trial"
	TryMatch     MatchKind = "try"
	CompareMatch MatchKind = "compare"
	HumanMatch   MatchKind = "human"
)

// MatchStatus is what has become of a match.
type MatchStatus string

// The statuses of a match. A parked one waits for an admin, because its job kept failing.
const (
	MatchPending   MatchStatus = "pending"
	MatchParked    MatchStatus = "parked"
	MatchDone      MatchStatus = "done"
	MatchVoid      MatchStatus = "void"
	MatchCancelled MatchStatus = "cancelled"
)

// Unplayed reports whether the match is still to be played.
func (s MatchStatus) Unplayed() bool { return s == MatchPending || s == MatchParked }

// GameLifetime is how long a game against a person stays open without a move.
const GameLifetime = 30 * time.Minute

// Person stands for a person among a match's submission ids.
const Person int64 = 0

// MatchSummary is what may be known of a match even before it is played.
type MatchSummary struct {
	ID            int64
	ContestID     int64
	GameVersionID int64
	Kind          MatchKind
	Status        MatchStatus
	// RunID is 0 for an unrated match.
	RunID   int64
	League  string
	Options map[string]string
	// Players holds the results by seat, once the match has been played.
	Players SeatResults
	// Tags are what an installed game's referee said of the deal, once the match has been played.
	Tags []game.Tag
	// Continuation is nil unless the match goes on from another.
	Continuation *Continuation
	CreatedAt    time.Time
	FinishedAt   *time.Time
}

// Match is one game on one seed, with who sat where.
type Match struct {
	MatchSummary
	Seated []Occupant
	// Seed is nil until the match has been played, since a bot could be prepared for it.
	Seed *int64
}

// Occupant is a version in a match, or a person, who has only OwnerID and Owner.
type Occupant struct {
	SubmissionID, BotID, OwnerID int64
	Bot, Owner, Language         string
	// Version is 0 for a draft.
	Version int
	// Twin is set when another version of the same bot sits in the match.
	Twin bool `db:"-"`
}

// IsPerson reports whether a person sits here.
func (s Occupant) IsPerson() bool { return s.SubmissionID == Person }

// Name is what a replay calls the seat.
func (s Occupant) Name() string {
	switch {
	case s.IsPerson():
		return s.Owner
	case s.Twin && s.Version > 0:
		return fmt.Sprintf("%s/%s v%d", s.Owner, s.Bot, s.Version)
	}
	return s.Owner + "/" + s.Bot
}

// SeatResult is how one seat did. Times leave out the first answer, which has its own limit.
type SeatResult struct {
	Score     int    `json:"score"`
	Rank      int    `json:"rank"`
	Status    string `json:"status"`
	FaultTurn int    `json:"fault_turn,omitzero"`
	// Fault is the whole verdict, with its turn.
	Fault      locale.Text `json:"fault,omitzero"`
	MeanMicros int64       `json:"mean_us"`
	MaxMicros  int64       `json:"max_us"`
	// MaxTurn is the turn that took MaxMicros. It is 0 in a match that the first release stored.
	MaxTurn int `json:"max_turn,omitzero"`
	// Warning is what the bot did wrong without losing for it. Only a trial's matches keep it.
	Warning locale.Text `json:"warning,omitzero"`
}

// Faulted reports whether the seat crashed, ran out of time or memory, or answered illegally.
func (r SeatResult) Faulted() bool { return r.Status != "ok" }

// HalfPoints is what one rank earns against another: 2 for a win, 1 for a draw, 0 for a loss.
func HalfPoints(rank, otherRank int) int { return 1 + cmp.Compare(otherRank, rank) }

// Outcomes are the values of MatchFilter.Outcome, indexed by half points. At a table of more than two,
// a win is first place alone, a draw is a shared first place, and any other place is a loss.
var Outcomes = []string{"loss", "draw", "win"}

// MatchFilter chooses played matches. Zero values do not filter.
// With none of SubmissionID, RunID, ComparisonID and RequestedBy it chooses ladder matches.
type MatchFilter struct {
	ContestID int64
	// RunID chooses the matches of a run and of its base. For an admin it may be a rerun's that is not published.
	RunID int64
	// Counted, with RunID, leaves out those of disqualified bots, as the run's table does.
	Counted      bool
	ComparisonID int64
	RequestedBy  int64
	Kind         MatchKind

	SubmissionID int64
	// The next four apply together with SubmissionID.
	Outcome              string
	OpponentBotID        int64
	OpponentSubmissionID int64
	FaultsOnly           bool

	// Before is the last id of the previous page.
	Before int64
	Limit  int
}

// Comparison asks whether one of a user's versions is better than another. Only that user and the organisers see it.
type Comparison struct {
	ID           int64
	ContestID    int64
	OwnerID      int64
	NewID, OldID int64
	Division     string
	// Budget and Planned count seeds.
	Budget    int
	Planned   int
	Result    rating.Comparison
	Done      bool
	CreatedAt time.Time
}

// NewSeed draws a seed that nobody can foresee.
func NewSeed() int64 {
	var bytes [8]byte
	rand.Read(bytes[:])
	return int64(binary.BigEndian.Uint64(bytes[:]) >> 1)
}

// SeedAt derives a rerun's list of seeds from its secret key. Reruns reuse stored keys, so this must not change.
func SeedAt(key []byte, index int64) int64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64(slices.Clone(key), uint64(index)))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}
