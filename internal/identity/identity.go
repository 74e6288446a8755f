// Package identity says who is acting, and checks the rights that follow from that alone.
// It knows no database: package account logs people in.
package identity

import (
	"time"

	"github.com/botarena/botarena/internal/problem"
)

// HouseID is the user who owns the house bots, and the actor of what the platform does by itself.
const HouseID = 1

// Profile is what anyone may know of an account.
type Profile struct {
	ID        int64
	Name      string
	Deleted   bool
	CreatedAt time.Time
}

// User is an account as its holder and admins see it. A visitor is a nil *User.
type User struct {
	Profile
	IsAdmin     bool
	Suspended   bool
	HasPassword bool
	HasGitHub   bool
}

// Credential is what may be shown of a secret after it was handed out.
type Credential struct {
	ID         int64
	Label      string
	CreatedAt  time.Time
	LastUsedAt *time.Time
}

// AuditEntry is one thing that an organiser did.
type AuditEntry struct {
	ID        int64
	ActorID   int64
	Actor     string
	Action    string
	Subject   string
	Detail    string
	CreatedAt time.Time
}

// IsAdmin reports whether the actor is an admin.
func IsAdmin(actor *User) bool { return actor != nil && actor.IsAdmin }

// Manages reports whether the actor is the owner or an admin, who see and change what is private.
func Manages(actor *User, ownerID int64) bool {
	return actor != nil && (actor.IsAdmin || actor.ID == ownerID)
}

// RequireManager refuses all but the owner and admins.
func RequireManager(actor *User, ownerID int64) error {
	if actor != nil && !Manages(actor, ownerID) {
		return problem.New(problem.Forbidden, "only its owner or an admin may do this")
	}
	return RequireUser(actor)
}

// RequireUser refuses a visitor.
func RequireUser(actor *User) error {
	if actor == nil {
		return problem.New(problem.Unauthorized, "log in first")
	}
	return nil
}

// RequireAdmin refuses all but admins.
func RequireAdmin(actor *User) error {
	if actor != nil && !actor.IsAdmin {
		return problem.New(problem.Forbidden, "only an admin may do this")
	}
	return RequireUser(actor)
}
