// Package identity says who is acting, and checks the rights that follow from that alone.
// It knows no database: package account logs people in.
package identity

import (
	"slices"
	"time"

	"github.com/botarena/botarena/internal/problem"
)

// HouseID is the user who owns the house bots, and the actor of what the platform does by itself.
const HouseID = 1

// Profile is what anyone may know of an account.
type Profile struct {
	ID      int64
	Name    string
	Deleted bool
	// IsTeam marks an owner of bots that is several people, and that nobody logs in to.
	IsTeam    bool
	CreatedAt time.Time
}

// IsPerson is false for the house, a team and a deleted account.
func (p Profile) IsPerson() bool { return !p.Deleted && !p.IsTeam && p.ID != HouseID }

// User is an account as its holder and admins see it. A visitor is a nil *User.
type User struct {
	Profile
	IsAdmin     bool
	Suspended   bool
	HasPassword bool
	HasGitHub   bool
	HasSchool   bool
	// CreatedFor is the contest whose roster or teams made the account, or 0.
	CreatedFor int64
	// OrganiserOf and ParticipantOf are the ids of the user's contests, as they were when the account was read.
	OrganiserOf, ParticipantOf []int64
	// SeesUnlisted means that some contest that is not public is listed for the user, so their pages differ from a visitor's.
	SeesUnlisted bool
	// Teams has the user's team, and Extensions their own or their team's deadline, by the id of the contest.
	Teams      map[int64]int64
	Extensions map[int64]time.Time
}

// CanLogIn reports whether someone has taken the account over, and has a way into it.
func (u *User) CanLogIn() bool { return u.HasPassword || u.HasGitHub || u.HasSchool }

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
	Actor     string
	Action    string
	Subject   string
	Detail    string
	CreatedAt time.Time
	// SubjectExists means that the entry is about a contest, bot, match, rerun or submission that is still stored.
	SubjectExists bool
}

// IsAdmin reports whether the actor is an admin.
func IsAdmin(actor *User) bool { return actor != nil && actor.IsAdmin }

// Organises reports whether the actor is one of a contest's organisers, as every admin is.
func Organises(actor *User, contestID int64) bool {
	return actor != nil && (actor.IsAdmin || slices.Contains(actor.OrganiserOf, contestID))
}

// Participates reports whether the actor is one of a contest's participants.
func Participates(actor *User, contestID int64) bool {
	return actor != nil && slices.Contains(actor.ParticipantOf, contestID)
}

// Manages reports whether the actor sees and changes what is private of an owner's in a contest: the owner, all of a team, and the organisers do.
func Manages(actor *User, contestID, ownerID int64) bool {
	return Owns(actor, ownerID) || Organises(actor, contestID)
}

// RequireManager refuses all but the owner and the contest's organisers.
func RequireManager(actor *User, contestID, ownerID int64) error {
	if actor != nil && !Manages(actor, contestID, ownerID) {
		return problem.New(problem.Forbidden, "only its owner or an organiser may do this")
	}
	return RequireUser(actor)
}

// RequireOrganiser refuses all but a contest's organisers and admins.
func RequireOrganiser(actor *User, contestID int64) error {
	if actor != nil && !Organises(actor, contestID) {
		return problem.New(problem.Forbidden, "only the contest's organisers may do this")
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
