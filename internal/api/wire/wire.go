// Package wire is the JSON that the API reads and writes. Scripts depend on it, so within /api/v1 a
// field may be added, and never renamed or removed. The tags also make the OpenAPI document.
// It imports nothing else of botarena, so that no inner change can alter it by accident.
package wire

// Prefix is the path under which the API is served.
const Prefix = "/api/v1"

// Problem is an error, as RFC 9457 has it.
type Problem struct { //nolint:errname // the RFC's word, and its name in the OpenAPI document
	Type    string       `json:"type"`
	Title   string       `json:"title"`
	Status  int          `json:"status"`
	Detail  string       `json:"detail" doc:"What happened and what to do, in the language of Accept-Language."`
	Choices []string     `json:"choices,omitempty" doc:"The values that would have been accepted."`
	Errors  []FieldError `json:"errors,omitempty"`
}

// FieldError is a part of a request that does not fit its schema.
type FieldError struct {
	Location string `json:"location"`
	Message  string `json:"message"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus returns the HTTP status.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType returns the media type of a problem.
func (*Problem) ContentType(string) string { return "application/problem+json" }

// Page is part of every list.
type Page struct {
	Next string `json:"next,omitempty" doc:"The cursor of the next page. The last page has none."`
}

// Created names what a call has made.
type Created struct {
	ID int64 `json:"id"`
}

// ReasonRequest goes to the audit log.
type ReasonRequest struct {
	Reason string `json:"reason"`
}
