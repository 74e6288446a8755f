package wire

import "time"

// Row is one line of a leaderboard.
type Row struct {
	Rank          int     `json:"rank" doc:"0 for a version that is no longer shown."`
	BestRank      int     `json:"best_rank"`
	WorstRank     int     `json:"worst_rank"`
	Bot           string  `json:"bot"`
	Owner         string  `json:"owner"`
	House         bool    `json:"house" doc:"Whether it ships with the game."`
	Rating        float64 `json:"rating"`
	Low           float64 `json:"low" doc:"With high, the 95% interval."`
	High          float64 `json:"high"`
	Games         int     `json:"games"`
	Wins          int     `json:"wins" doc:"Wins, draws and losses count opponents: at four seats, a game adds three to them."`
	Draws         int     `json:"draws"`
	Losses        int     `json:"losses"`
	Faults        int     `json:"faults"`
	MeanPlace     float64 `json:"mean_place"`
	Provisional   bool    `json:"provisional"`
	Division      string  `json:"division"`
	Language      string  `json:"language"`
	BotID         int64   `json:"bot_id"`
	SubmissionID  int64   `json:"submission_id"`
	Version       int     `json:"version"`
	PublishSource bool    `json:"publish_source"`
}

// Leaderboard is a page of a division's standings.
type Leaderboard struct {
	Contest  string   `json:"contest"`
	Division Division `json:"division"`
	Run      Run      `json:"run"`
	Total    int      `json:"total" doc:"The rows that pass the filters."`
	Rows     []Row    `json:"rows"`
	Page
}

// Run is the set of matches that a leaderboard counts.
type Run struct {
	ID            int64      `json:"id"`
	Divisions     []string   `json:"divisions"`
	State         string     `json:"state" enum:"rerun,current,past,dropped"`
	Format        string     `json:"format" enum:"ladder,round_robin,finals,knockout"`
	RerunID       int64      `json:"rerun_id,omitempty"`
	GameVersionID int64      `json:"game_version_id"`
	BaseID        int64      `json:"base_id,omitempty" doc:"The published run that it goes on from, and whose matches it counts too."`
	SealedAt      *time.Time `json:"sealed_at,omitempty" doc:"Since then its table has not changed."`
	FrozenAt      *time.Time `json:"frozen_at,omitempty" doc:"Since then the leaderboard has been frozen, while its ladder plays on."`
	Final         bool       `json:"final" doc:"Whether it is a final, which takes no more matches."`
	Revision      int        `json:"revision,omitempty" doc:"How many rulings have revised the final."`
	Reason        string     `json:"reason,omitempty" doc:"The ruling that made this revision."`
	ByWins        bool       `json:"by_wins" doc:"Whether the order is that of games won."`
	Played        int64      `json:"played"`
	FittedAt      *time.Time `json:"fitted_at"`
	CreatedAt     time.Time  `json:"created_at"`
}

// Runs is a page of runs, newest first.
type Runs struct {
	Runs []Run `json:"runs"`
	Page
}

// RatingPoint is a bot's rating at one time.
type RatingPoint struct {
	Version int       `json:"version"`
	League  string    `json:"league"`
	Games   int       `json:"games"`
	Rating  float64   `json:"rating"`
	Low     float64   `json:"low"`
	High    float64   `json:"high"`
	At      time.Time `json:"at"`
}

// History is a page of points, newest first.
type History struct {
	Points []RatingPoint `json:"points"`
	Page
}

// Record is how a submission has done against one bot.
type Record struct {
	BotID  int64  `json:"bot_id"`
	Bot    string `json:"bot"`
	Owner  string `json:"owner"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
}

// Records is a page of opponents, the most often met first.
type Records struct {
	Records []Record `json:"records"`
	Page
}

// CrossTable is a window on who beat whom in a run. Where roles differ, the rows have the first.
type CrossTable struct {
	Rows         []Row    `json:"rows"`
	Columns      []Row    `json:"columns"`
	Cells        [][]Cell `json:"cells" doc:"By row and then column."`
	TotalRows    int      `json:"total_rows"`
	TotalColumns int      `json:"total_columns"`
}

// Cell is how a row did against a column.
type Cell struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// RerunRequest is what an admin chooses for a rerun.
type RerunRequest struct {
	Divisions         []string   `json:"divisions" doc:"Those that share a run are always rerun together."`
	AsOf              *time.Time `json:"as_of,omitempty" doc:"Take the entrants as they stood then, and not now."`
	Format            string     `json:"format" enum:"round_robin,finals,knockout"`
	SeedsPerPair      int        `json:"seeds_per_pair,omitempty" doc:"For a round robin, and for each tie of a knockout, where it is 3 if left out."`
	DoubleElimination bool       `json:"double_elimination,omitempty" doc:"For a knockout: an entrant is out after two lost ties."`
	SeededFrom        int64      `json:"seeded_from,omitempty" doc:"For a knockout: the run whose ranks seed it. Left out, the present leaderboard."`
	Budget            int        `json:"budget,omitempty" doc:"For finals: the matches in each league."`
	ReuseSeeds        bool       `json:"reuse_seeds,omitempty" doc:"The last rerun's, which needs the same entrants."`
	Rebuild           bool       `json:"rebuild,omitempty"`
	Everyone          bool       `json:"everyone,omitempty" doc:"The entrants of all leagues play in the one that divisions names. It is published as a final."`
	HouseBots         *bool      `json:"house_bots,omitempty" doc:"False leaves the house bots out."`
}

// RerunPlan is what a rerun would do if it started now.
type RerunPlan struct {
	Matches          int64      `json:"matches"`
	ReferenceGames   int64      `json:"reference_games,omitempty" doc:"Those against reference bots, which come on top."`
	EstimatedSeconds int64      `json:"estimated_seconds" doc:"0 when there is no live worker."`
	Pending          int        `json:"pending" doc:"The submissions that it would first wait for."`
	Entrants         []Entrant  `json:"entrants"`
	LeftOut          []Omission `json:"left_out"`
	Awaited          []Awaited  `json:"awaited"`
}

// Omission is a bot that a rerun leaves out.
type Omission struct {
	BotID    int64  `json:"bot_id"`
	Bot      string `json:"bot"`
	Owner    string `json:"owner"`
	Division string `json:"division"`
	Cause    string `json:"cause" enum:"disqualified,suspended,deleted,withdrawn,pending,failed,late,drafts_only,other_league,unpaired"`
	Reason   string `json:"reason" doc:"The cause, in words."`
}

// Awaited is something that a rerun cannot go on without.
type Awaited struct {
	SubmissionID int64  `json:"submission_id,omitempty"`
	BotID        int64  `json:"bot_id,omitempty"`
	Bot          string `json:"bot,omitempty"`
	Owner        string `json:"owner,omitempty"`
	Reason       string `json:"reason" doc:"What is missing, and what an admin can do about it."`
}

// RerunField is who takes part in a rerun, and who does not.
type RerunField struct {
	Entrants []Entrant  `json:"entrants"`
	LeftOut  []Omission `json:"left_out"`
}

// Entrant is the version with which a bot takes part in a rerun.
type Entrant struct {
	SubmissionID int64  `json:"submission_id"`
	Division     string `json:"division"`
	BotID        int64  `json:"bot_id"`
	Bot          string `json:"bot"`
	Owner        string `json:"owner"`
	Language     string `json:"language"`
	PinnedLate   bool   `json:"pinned_late" doc:"Its URL was pinned to a commit only after the time that counts."`
}

// Rerun plays some divisions afresh, beside the public leaderboards.
type Rerun struct {
	ID               int64        `json:"id"`
	Contest          string       `json:"contest"`
	Status           string       `json:"status" enum:"waiting,building,playing,finished,published,discarded,cancelled,rolled_back"`
	Request          RerunRequest `json:"request"`
	Runs             []Run        `json:"runs" doc:"Empty until the entrants are frozen."`
	Played           int64        `json:"played"`
	Total            int64        `json:"total"`
	RemainingSeconds int64        `json:"remaining_seconds,omitempty" doc:"While it is playing: about how long it will still take."`
	Waiting          int          `json:"waiting" doc:"The submissions or rebuilds that it waits for."`
	Awaited          []Awaited    `json:"awaited" doc:"Those, and whatever keeps its matches from being played."`
	EntrantsAsOf     time.Time    `json:"entrants_as_of"`
	CreatedAt        time.Time    `json:"created_at"`
	ClosedAt         *time.Time   `json:"closed_at"`
}

// Reruns is a page of reruns, newest first.
type Reruns struct {
	Reruns []Rerun `json:"reruns"`
	Page
}

// RankChange is a row of a rerun beside the same bot's place before it.
type RankChange struct {
	Row
	OldRank   int     `json:"old_rank" doc:"0 if it had none."`
	OldRating float64 `json:"old_rating"`
}

// RankChanges is a page of them, by new rank.
type RankChanges struct {
	Rows []RankChange `json:"rows"`
	Page
}
