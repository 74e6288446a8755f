package contest

import "slices"

// SubmissionStatus is how far a submission has come.
type SubmissionStatus string

// The statuses of a submission.
const (
	Queued   SubmissionStatus = "queued"
	Fetching SubmissionStatus = "fetching"
	Building SubmissionStatus = "building"
	// Built ends a draft.
	Built   SubmissionStatus = "built"
	OnTrial SubmissionStatus = "trial"
	Playing SubmissionStatus = "playing"
	Ranked  SubmissionStatus = "ranked"
	Failed  SubmissionStatus = "failed"
	// Repeated ends a URL that held a source which the bot already had. Readers are sent on to that version.
	Repeated SubmissionStatus = "repeated"
)

// transitions is the whole life of a submission. Package lifecycle makes the moves, and the store refuses any other.
var transitions = map[SubmissionStatus][]SubmissionStatus{
	Queued:   {Fetching, Building, Failed},
	Fetching: {Building, Repeated, Failed},
	Building: {Built, OnTrial, Playing, Failed}, // only a house bot skips the trial
	OnTrial:  {Playing, Failed},
	Playing:  {Ranked},
}

// CanBecome reports whether a submission may move on to another status.
func (s SubmissionStatus) CanBecome(next SubmissionStatus) bool {
	return slices.Contains(transitions[s], next)
}

// Pending reports whether the submission has yet to pass or fail its trial.
func (s SubmissionStatus) Pending() bool { return s.CanBecome(Failed) }

// Passed reports whether the submission came through its trial.
func (s SubmissionStatus) Passed() bool { return s == Playing || s == Ranked }
