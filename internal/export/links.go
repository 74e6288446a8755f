package export

import (
	"io"

	"github.com/botarena/botarena/internal/contest"
)

// FirstLoginLinks writes links for a mail merge. Origin is the site's address. The file can be imported as a roster again.
func FirstLoginLinks(w io.Writer, format Format, origin string, links []contest.FirstLoginLink) error {
	table := format.Table(w, "name", "real_name", "student_id", "team", "link")
	for _, link := range links {
		table.Add(link.Name, link.RealName, link.StudentID, link.Team, origin+link.Path)
	}
	return table.Close()
}
