package wire

import "time"

// CredentialsRequest registers a user.
type CredentialsRequest struct {
	Name       string `json:"name"`
	Password   string `json:"password"`
	InviteCode string `json:"invite_code,omitempty" doc:"For registering while that is by invitation: the site's code, or a contest's."`
}

// LabelRequest names a new token.
type LabelRequest struct {
	Label string `json:"label,omitempty" doc:"Tells this token from your others."`
}

// TokenRequest trades a password for a token.
type TokenRequest struct {
	CredentialsRequest
	LabelRequest
}

// Token is a new bearer token.
type Token struct {
	Token string `json:"token" doc:"It is shown only this once."`
}

// TokenInfo is a token without its secret.
type TokenInfo struct {
	ID         int64      `json:"id"`
	Label      string     `json:"label"`
	CreatedAt  time.Time  `json:"created_at"`
	LastUsedAt *time.Time `json:"last_used_at"`
}

// Tokens is a page of tokens.
type Tokens struct {
	Tokens []TokenInfo `json:"tokens"`
	Page
}

// User is what anyone may know of an account.
type User struct {
	ID        int64     `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"created_at"`
}

// Account is a user as they and admins see it.
type Account struct {
	User
	Admin       bool `json:"admin"`
	Suspended   bool `json:"suspended"`
	HasPassword bool `json:"has_password"`
	HasGitHub   bool `json:"has_github"`
	HasSchool   bool `json:"has_school"`
}

// Accounts is a page of accounts.
type Accounts struct {
	Users []Account `json:"users"`
	Page
}

// PasswordRequest changes one's password.
type PasswordRequest struct {
	Current  string `json:"current,omitempty" doc:"Needed unless the account has no password yet."`
	Password string `json:"password"`
}

// ResetRequest uses up a reset link.
type ResetRequest struct {
	Secret   string `json:"secret"`
	Password string `json:"password"`
}

// ResetLink lets its holder set a user's password once.
type ResetLink struct {
	Path   string `json:"path" doc:"The page on this site."`
	Secret string `json:"secret" doc:"The same, for POST /password-resets."`
}

// LeaveRequest deletes one's account.
type LeaveRequest struct {
	Proof string `json:"proof" doc:"Your password, or your name if you have none."`
}

// AdminRequest grants or takes an admin's rights.
type AdminRequest struct {
	Admin bool `json:"admin"`
}

// SuspensionRequest bars a user or lets them back.
type SuspensionRequest struct {
	Suspended bool   `json:"suspended"`
	Reason    string `json:"reason,omitempty" maxLength:"1000"`
}

// AuditEntry is one thing that an organiser did.
type AuditEntry struct {
	ID        int64     `json:"id"`
	Actor     string    `json:"actor"`
	Action    string    `json:"action"`
	Subject   string    `json:"subject"`
	Detail    string    `json:"detail"`
	CreatedAt time.Time `json:"created_at"`
}

// AuditLog is a page of entries, newest first.
type AuditLog struct {
	Entries []AuditEntry `json:"entries"`
	Page
}
