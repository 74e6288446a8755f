package contest

import "slices"

// SubmissionIDs lists who sits in each seat, with Person for a person.
func (m Match) SubmissionIDs() []int64 {
	ids := make([]int64, len(m.Seated))
	for seat, seated := range m.Seated {
		ids[seat] = seated.SubmissionID
	}
	return ids
}

// SeatOf returns the first seat of a submission or of Person, or -1.
func (m Match) SeatOf(submissionID int64) int {
	return slices.IndexFunc(m.Seated, func(seat Occupant) bool { return seat.SubmissionID == submissionID })
}

// HasPerson reports whether a person sits in the match.
func (m Match) HasPerson() bool { return m.SeatOf(Person) >= 0 }
