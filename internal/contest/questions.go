package contest

import "time"

// Question is what a participant asked the organisers, as one reader may see it.
type Question struct {
	ID int64
	// Asker is empty unless the reader asked it or is an organiser.
	Asker string
	// Body is plain text, and Answer is Markdown.
	Body, Answer string
	// ToAll means that everyone who sees the contest reads the question and its answer.
	ToAll      bool
	AskedAt    time.Time
	AnsweredAt *time.Time
}

// NewsKind is what a piece of news is.
type NewsKind string

// The kinds of news. Only organisers are told of a question, for as long as it has no answer.
const (
	AnnouncementNews NewsKind = "announcement"
	AnswerNews       NewsKind = "answer"
	QuestionNews     NewsKind = "question"
)

// News is the latest of its kind that every page of a contest points out to its reader.
type News struct {
	Kind NewsKind `json:"kind"`
	// Text is the beginning of an announcement or of a question.
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}
