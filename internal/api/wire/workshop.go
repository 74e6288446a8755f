package wire

// WorkingCopy is the state of a bot's files that its owner edits in the workshop.
type WorkingCopy struct {
	Bot      string            `json:"bot"`
	Role     string            `json:"role"`
	Revision int64             `json:"revision" doc:"Counts the saves. While it is 0, the files are the newest version's, or a starter."`
	Files    map[string][]byte `json:"files" doc:"By path, in base64."`
	Language string            `json:"language,omitempty"`
	Entry    string            `json:"entry,omitempty"`
	Include  []string          `json:"include,omitempty"`
}

// WorkshopBotRequest chooses one of the caller's bots, which need not exist yet.
type WorkshopBotRequest struct {
	Bot  string `json:"bot,omitempty" doc:"Left out, the one last edited or submitted."`
	Role string `json:"role,omitempty" doc:"For a game whose sides differ."`
}

// WorkingCopyRequest replaces a working copy.
type WorkingCopyRequest struct {
	WorkshopBotRequest
	Files    map[string][]byte `json:"files" doc:"By path, in base64."`
	Language string            `json:"language,omitempty"`
	Entry    string            `json:"entry,omitempty"`
	Include  []string          `json:"include,omitempty"`
	Revision int64             `json:"revision,omitempty" doc:"That of your last save. Any other is kept in the history before it is replaced."`
}

// SavedCopy says what came of a WorkingCopyRequest.
type SavedCopy struct {
	Revision int64 `json:"revision"`
	Kept     bool  `json:"kept" doc:"It replaced changes from elsewhere, which are now in the history."`
}

// Mark is a line that a compiler or a stack trace points at.
type Mark struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Column   int    `json:"column,omitempty"`
	Severity string `json:"severity" enum:"error,warning,info"`
	Message  string `json:"message"`
}

// MatchResult is what has come of a match for the caller's bot in it.
type MatchResult struct {
	Match     Match  `json:"match"`
	Over      bool   `json:"over" doc:"It has been played or called off, or waits for an admin."`
	Seat      int    `json:"seat" doc:"Counts from 0. It is -1 if you have no bot in the match."`
	Failure   string `json:"failure,omitempty" doc:"Why your bot was not built."`
	BuildLog  string `json:"build_log,omitempty"`
	LastWords string `json:"last_words,omitempty" doc:"The stderr of the turn in which your bot faulted."`
	Marks     []Mark `json:"marks"`
}
