package migrations

import "github.com/botarena/botarena/internal/queue"

// workerGrants is all that the workers' role may do, by table or sequence. Anything else is closed to it, so a new table
// is too. The workers of servertest have this role, and a test fails as soon as one of them is refused something.
//
// Whoever breaks out of a sandbox gets these rights. They must never reach a secret, a roster, or anything that says
// who may log in or manage a contest.
var workerGrants = map[string]string{
	ourLedger:    `SELECT`,
	queue.Ledger: `SELECT`,

	// The queue. Any worker may be River's leader, which schedules retries and deletes finished jobs.
	"river_job":        `SELECT, INSERT, UPDATE, DELETE`,
	"river_job_id_seq": `USAGE`,
	"river_leader":     `SELECT, INSERT, UPDATE, DELETE`,
	"river_queue":      `SELECT, INSERT, UPDATE, DELETE`,
	"workers":          `SELECT, INSERT, UPDATE, DELETE`,
	"github_budgets":   `SELECT, INSERT, UPDATE`,

	// What is played, and for whom.
	"users": `SELECT (id, name, team_of), UPDATE (row_lock)`,
	"contests": `SELECT (id, slug, game_version_id, invite_only, created_at, archived_at, title, description, contact_url, visibility,
		registration_closed, limits, languages, options, seats, bots_per_user, team_size, ladder_games, direct_entry, league,
		hide_house_source, publish_after_end, opens_at, deadline), UPDATE (row_lock)`,
	"runs":       `SELECT, UPDATE (row_lock)`,
	"extensions": `SELECT (contest_id, owner_id, until)`,
	// Reading a match or a run asks whether a freeze hides it.
	"freezes":    `SELECT`,
	"organisers": `SELECT`,

	// Fetching and building, and what follows from a trial.
	"submissions": `SELECT, UPDATE (status, division, public, commit, pinned_at, source_hash, language, entry, candidates, same_as,
		artifact_key, failure, trial_division, match_millis, build_millis, build_held, build_log, selection)`,
	"submission_steps": `SELECT, INSERT`,
	"sources":          `SELECT, INSERT, UPDATE (hash), DELETE`,
	"artifacts":        `SELECT, INSERT, UPDATE (key), DELETE`,
	"bots":             `SELECT, UPDATE (division, entered, active_id)`,
	"activations":      `SELECT, INSERT`,
	"division_moves":   `INSERT`,
	"bot_events":       `INSERT`,
	"entries":          `SELECT, UPDATE (rebuild_due, artifact_key)`,

	// Playing.
	"matches":     `SELECT, UPDATE (status, ranks, fault_mask, players, millis, tags, finished_at)`,
	"match_seats": `SELECT (match_id, seat), UPDATE (rank, faulted, opponents, half_points)`,
	"match_logs":  `INSERT`,
	"replays":     `SELECT, INSERT`,
	"live_frames": `SELECT, INSERT, UPDATE (frames), DELETE`,
	"comparisons": `SELECT, UPDATE (result, done)`,
	"moves":       `SELECT, INSERT, DELETE`,
	"questions":   `SELECT, INSERT, UPDATE`,

	// Installed games.
	"game_versions":    `SELECT, UPDATE (game, number, status, folder, log, description, offer, failure_streak, streak_owners, paused_at)`,
	"referee_failures": `SELECT (id, game_version_id), INSERT, DELETE`,

	// Grading.
	"reference_bots":   `SELECT, UPDATE (status, failure, build_log, program_key, program)`,
	"reference_series": `SELECT, INSERT, UPDATE (seeds_played, games, wins, draws, losses, faults, reference_faults)`,
	"answer_checks":    `SELECT`,
	"answer_sheets":    `SELECT, UPDATE (answers)`,
}
