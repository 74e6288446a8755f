package contest

import "time"

// Registration is who may make an account.
type Registration string

// The kinds of registration. Admins and rosters make accounts under all three.
const (
	OpenRegistration Registration = "open"
	// ByInvitation takes the site's invite code, or that of a contest that can be joined.
	ByInvitation       Registration = "invitation"
	ClosedRegistration Registration = "closed"
)

// Site is how the whole site presents itself. Empty texts leave botarena's own.
type Site struct {
	Name string
	// FrontText is Markdown for the top of the front page.
	FrontText string
	// Logo is the name of one of the site's pictures.
	Logo         string
	Registration Registration
}

// SiteSettings adds what only admins may read.
type SiteSettings struct {
	Site
	InviteCode string
}

// Picture is an uploaded picture, without its bytes.
type Picture struct {
	// Name follows from its content, so an address always shows the same picture.
	Name      string
	Bytes     int64
	CreatedAt time.Time
}

// PicturesPath is the address that a picture's name follows: below its contest or, with no slug, the site's own.
func PicturesPath(slug string) string {
	if slug == "" {
		return "/pictures/"
	}
	return "/contests/" + slug + "/pictures/"
}
