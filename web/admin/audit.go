package admin

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) audit(w http.ResponseWriter, r *http.Request) error {
	entries, err := p.accounts.AuditLog(r.Context(), ui.User(r.Context()), ui.FormID(r, "before"), perPage+1)
	if err != nil {
		return err
	}
	var next int64
	entries, more := onePage(entries)
	if more {
		next = entries[perPage-1].ID
	}
	return ui.Render(w, r, auditPage(entries, next))
}

var actionWords = map[string]locale.Text{
	"contest.create":      locale.New("Created a contest"),
	"contest.update":      locale.New("Changed the settings"),
	"announcement.post":   locale.New("Posted an announcement"),
	"announcement.delete": locale.New("Deleted an announcement"),
	"submission.create":   locale.New("Submitted for an entrant"),
	"submission.reject":   locale.New("Rejected a submission"),
	"source.hide":         locale.New("Made a source private"),
	"bot.reactivate":      locale.New("Reactivated a version"),
	"bot.withdraw":        locale.New("Withdrew a bot"),
	"bot.disqualify":      locale.New("Disqualified a bot"),
	"bot.reinstate":       locale.New("Reinstated a bot"),
	"match.void":          locale.New("Voided a match"),
	"match.replay":        locale.New("Had a match played again"),
	"rerun.start":         locale.New("Started a rerun"),
	"rerun.cancel":        locale.New("Cancelled a rerun"),
	"rerun.discard":       locale.New("Discarded a rerun"),
	"rerun.publish":       locale.New("Published a rerun"),
	"rerun.roll_back":     locale.New("Rolled back a rerun"),
	"participant.import":  locale.New("Imported a roster"),
	"participant.save":    locale.New("Added or changed a participant"),
	"participant.remove":  locale.New("Removed a participant"),
	"participant.extend":  locale.New("Changed an extension"),
	"participant.links":   locale.New("Made first-login links"),
	"contest.freeze":      locale.New("Set a freeze of the leaderboard"),
	"contest.unfreeze":    locale.New("Ended the freeze"),
	"contest.end_show":    locale.New("Ended the show"),
	"show.start":          locale.New("Started a show"),
	"job.retry":           locale.New("Retried a job"),
	"user.create":         locale.New("Created an account"),
	"user.delete":         locale.New("Deleted an account"),
	"user.grant-admin":    locale.New("Made an admin"),
	"user.revoke-admin":   locale.New("Took an admin's rights"),
	"user.reset-link":     locale.New("Made a password link"),
	"user.suspend":        locale.New("Suspended a user"),
	"user.restore":        locale.New("Lifted a suspension"),

	"contest.copy":      locale.New("Copied a contest"),
	"contest.archive":   locale.New("Archived a contest"),
	"contest.unarchive": locale.New("Brought a contest back"),
	"contest.delete":    locale.New("Deleted a contest"),
	"organiser.add":     locale.New("Made an organiser"),
	"organiser.remove":  locale.New("Took an organiser's rights"),
	"announcement.edit": locale.New("Edited an announcement"),
	"question.answer":   locale.New("Answered a question"),
	"question.delete":   locale.New("Deleted a question"),
	"picture.add":       locale.New("Uploaded a picture"),
	"picture.delete":    locale.New("Deleted a picture"),
	"site.update":       locale.New("Changed the site's settings"),
	"user.rename":       locale.New("Renamed a user"),
	"game.install":      locale.New("Installed a game"),
	"game.resume":       locale.New("Resumed a game"),
	"game.confirm":      locale.New("Confirmed a game's licences"),
	"game.decline":      locale.New("Declined to install a game"),
	"contest.move":      locale.New("Moved a contest to another game version"),
	"reference.add":     locale.New("Added a reference bot"),
	"reference.remove":  locale.New("Removed a reference bot"),
	"answers.check":     locale.New("Checked the bots' answers"),
	"user.merge":        locale.New("Took over a place on a roster"),
}

func actionWord(action string) locale.Text {
	return cmp.Or(actionWords[action], locale.Verbatim(action))
}

// subjectPath is the page of what an entry is about, or "" once that is deleted. A user has none, since names do not last.
func subjectPath(entry identity.AuditEntry) string {
	kind, _, _ := strings.Cut(entry.Action, ".")
	words := strings.Fields(entry.Subject)
	switch {
	case !entry.SubjectExists:
		return ""
	case slices.Contains([]string{"contest", "announcement", "participant", "organiser", "question", "reference", "answers"}, kind):
		return contestPath(entry.Subject)
	case len(words) < 2:
		return ""
	}
	folders := map[string]string{"bot": "/admin/bots/", "match": "/admin/matches/", "rerun": "/admin/reruns/", "submission": "/submissions/"}
	if folder, known := folders[words[0]]; known {
		return folder + words[1]
	}
	return ""
}
