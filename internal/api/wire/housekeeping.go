package wire

import "time"

// SiteRequest is the site's own settings. In a request, those left out keep their value.
type SiteRequest struct {
	Name         string `json:"name" required:"false" doc:"Empty for botarena."`
	FrontText    string `json:"front_text" required:"false" doc:"Markdown."`
	Logo         string `json:"logo" required:"false" doc:"The name of one of the site's pictures, or empty."`
	Registration string `json:"registration" required:"false" enum:"open,invitation,closed" doc:"Who can make an account."`
	InviteCode   string `json:"invite_code,omitempty" doc:"Shown to admins only. An empty one is replaced while registration is by invitation."`
}

// Site is the site's own settings.
type Site SiteRequest

// Picture is an uploaded picture.
type Picture struct {
	Name  string `json:"name"`
	Path  string `json:"path" doc:"Its address on this site, for use in Markdown."`
	Bytes int64  `json:"bytes"`
}

// Pictures lists pictures, newest first.
type Pictures struct {
	Pictures []Picture `json:"pictures"`
}

// Organisers lists those who were appointed to organise a contest.
type Organisers struct {
	Organisers []User `json:"organisers"`
}

// InvitationRequest enters a contest by its invite code, a private one too.
type InvitationRequest struct {
	Contest    string `json:"contest"`
	InviteCode string `json:"invite_code"`
}

// ArchiveRequest archives a contest, or brings it back.
type ArchiveRequest struct {
	Archived bool `json:"archived"`
}

// CopyRequest names the copy of a contest.
type CopyRequest struct {
	Slug  string `json:"slug"`
	Title string `json:"title,omitempty" doc:"Empty keeps the title."`
}

// RenameRequest gives an account another name.
type RenameRequest struct {
	Name string `json:"name"`
}

// QuestionRequest asks the organisers.
type QuestionRequest struct {
	Body string `json:"body" doc:"Plain text."`
}

// AnswerRequest answers a question.
type AnswerRequest struct {
	Answer string `json:"answer" doc:"Markdown."`
	ToAll  bool   `json:"to_all,omitempty" doc:"Everyone who sees the contest reads the question and the answer, without the asker's name."`
}

// Question is a question to the organisers.
type Question struct {
	ID         int64      `json:"id"`
	Asker      string     `json:"asker,omitempty" doc:"Shown to the asker and the organisers only."`
	Body       string     `json:"body"`
	Answer     string     `json:"answer"`
	ToAll      bool       `json:"to_all"`
	AskedAt    time.Time  `json:"asked_at"`
	AnsweredAt *time.Time `json:"answered_at"`
}

// Questions is a page of questions, the unanswered first and then the newest.
type Questions struct {
	Questions []Question `json:"questions"`
	Page
}
