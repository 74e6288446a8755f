// Package admin has the organiser's pages: contests, reruns, rulings on bots and matches, users, jobs and
// the audit log. What an action does is decided by the services.
package admin

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const (
	styles     = "css/admin.css"
	zoneScript = "js/zone.js"
	// perPage is the length of every paged list here.
	perPage = 50
)

type pages struct {
	contests *services.Services
	accounts *account.Service
	// queueUI is the path of River's own pages, or empty.
	queueUI string
}

// Routes adds the pages to a router that lets only admins through, and a contest's organisers to the addresses that
// begin by naming it or something in it.
func Routes(router chi.Router, contests *services.Services, accounts *account.Service, queueUI string) {
	p := pages{contests, accounts, queueUI}
	ui.Routes{
		"GET /admin":              p.home,
		"GET /admin/new-contest":  p.newContest,
		"POST /admin/new-contest": p.createContest,

		"GET /admin/contests/{slug}":                            p.inContest(p.manage),
		"GET /admin/contests/{slug}/settings":                   p.inContest(p.settings),
		"POST /admin/contests/{slug}/settings":                  p.inContest(p.saveSettings),
		"POST /admin/contests/{slug}/announcements":             p.inContest(p.announce),
		"POST /admin/contests/{slug}/announcements/{id}/delete": p.inContest(p.deleteAnnouncement),
		"GET /admin/contests/{slug}/reruns/new":                 p.inContest(p.newRerun),
		"GET /admin/contests/{slug}/reruns/plan":                p.inContest(p.planRerun),
		"POST /admin/contests/{slug}/reruns":                    p.inContest(p.startRerun),

		"GET /admin/contests/{slug}/participants":                   p.inContest(p.participants),
		"POST /admin/contests/{slug}/participants":                  p.inContest(p.addParticipant),
		"GET /admin/contests/{slug}/participants/{name}":            p.withParticipant(p.participant),
		"POST /admin/contests/{slug}/participants/{name}":           p.withParticipant(p.saveParticipant),
		"POST /admin/contests/{slug}/participants/{name}/extension": p.withParticipant(p.extend),
		"POST /admin/contests/{slug}/participants/{name}/remove":    p.withParticipant(p.removeParticipant),
		"POST /admin/contests/{slug}/roster":                        p.inContest(p.importRoster),
		"POST /admin/contests/{slug}/first-login-links":             p.inContest(p.firstLoginLinks),

		"GET /admin/contests/{slug}/grades":                  p.inContest(p.grades),
		"GET /admin/contests/{slug}/grades.xlsx":             ui.Heavy(p.inContest(p.exportGrades(export.XLSX))),
		"GET /admin/contests/{slug}/grades.csv":              ui.Heavy(p.inContest(p.exportGrades(export.CSV))),
		"GET /admin/contests/{slug}/sources.zip":             ui.Heavy(p.inContest(p.exportSources)),
		"GET /admin/contests/{slug}/references":              p.inContest(p.references),
		"POST /admin/contests/{slug}/references":             p.inContest(p.addReference),
		"POST /admin/contests/{slug}/references/{id}/delete": p.inContest(p.removeReference),
		"GET /admin/contests/{slug}/similarity":              ui.Heavy(p.inContest(p.similarity)),
		"GET /admin/contests/{slug}/similarity/parts":        ui.Heavy(p.inContest(p.matchingParts)),
		"GET /admin/contests/{slug}/answers":                 p.inContest(p.answers),
		"POST /admin/contests/{slug}/answers":                ui.Heavy(p.inContest(p.checkAnswers)),

		"POST /admin/contests/{slug}/announcements/{id}":        p.inContest(p.editAnnouncement),
		"GET /admin/contests/{slug}/pictures":                   p.inContest(p.pictures),
		"POST /admin/contests/{slug}/pictures":                  p.inContest(p.uploadPicture),
		"POST /admin/contests/{slug}/pictures/{picture}/delete": p.inContest(p.deletePicture),
		"GET /admin/contests/{slug}/jobs":                       p.inContest(p.contestJobs),
		"POST /admin/contests/{slug}/jobs/retry":                p.inContest(p.retryContestJobs),
		"GET /admin/contests/{slug}/housekeeping":               p.inContest(p.housekeeping),
		"POST /admin/contests/{slug}/organisers":                p.inContest(p.addOrganiser),
		"POST /admin/contests/{slug}/organisers/remove":         p.inContest(p.removeOrganiser),
		"POST /admin/contests/{slug}/archive":                   p.setArchived(true, locale.New("The contest is archived.")),
		"POST /admin/contests/{slug}/unarchive":                 p.setArchived(false, locale.New("The contest is back.")),
		"POST /admin/contests/{slug}/copy":                      p.inContest(p.copyContest),
		"POST /admin/contests/{slug}/delete":                    p.inContest(p.deleteContest),

		"GET /admin/contests/{slug}/show":           p.inContest(p.finale),
		"POST /admin/contests/{slug}/show":          p.inContest(p.startShow),
		"POST /admin/contests/{slug}/show/move":     p.inContest(p.moveShow),
		"POST /admin/contests/{slug}/show/playback": p.inContest(p.playShow),
		"POST /admin/contests/{slug}/show/end":      p.inContest(p.endShow),
		"POST /admin/contests/{slug}/freeze":        p.inContest(p.freeze),
		"POST /admin/contests/{slug}/unfreeze":      p.inContest(p.unfreeze),

		"GET /admin/reruns/{id}":            p.rerun,
		"POST /admin/reruns/{id}/cancel":    closeRerun(contests.Reruns.Cancel),
		"POST /admin/reruns/{id}/discard":   closeRerun(contests.Reruns.Discard),
		"POST /admin/reruns/{id}/publish":   p.publish,
		"POST /admin/reruns/{id}/roll-back": closeRerun(contests.Reruns.RollBack),

		"GET /admin/bots/{id}":             p.bot,
		"POST /admin/bots/{id}/disqualify": p.disqualify,
		"POST /admin/bots/{id}/reinstate":  p.reinstate,
		"GET /admin/matches/{id}":          p.match,
		"POST /admin/matches/{id}/void":    p.voidMatch,
		"POST /admin/matches/{id}/replay":  p.replayMatch,

		"POST /admin/submissions/{id}/reject": p.reject,

		"GET /admin/games":                               p.games,
		"POST /admin/games":                              p.installGame,
		"GET /admin/games/{id}":                          p.gameVersion,
		"POST /admin/games/{id}/confirm":                 p.confirmGame,
		"POST /admin/games/{id}/decline":                 p.declineGame,
		"POST /admin/games/{id}/resume":                  p.resumeGame,
		"GET /admin/contests/{slug}/game-versions/{id}":  p.inContest(p.planMove),
		"POST /admin/contests/{slug}/game-versions/{id}": p.inContest(p.move),

		"GET /admin/users":                  p.users,
		"POST /admin/users":                 p.createUser,
		"GET /admin/users/{id}":             p.user,
		"POST /admin/users/{id}/promote":    p.setAdmin(true),
		"POST /admin/users/{id}/demote":     p.setAdmin(false),
		"POST /admin/users/{id}/suspend":    p.setSuspended(true),
		"POST /admin/users/{id}/restore":    p.setSuspended(false),
		"POST /admin/users/{id}/reset-link": p.resetLink,
		"POST /admin/users/{id}/rename":     p.renameUser,
		"POST /admin/users/{id}/delete":     p.deleteUser,

		"GET /admin/site":                            p.site,
		"POST /admin/site":                           p.saveSite,
		"POST /admin/site/logo":                      p.uploadLogo,
		"POST /admin/site/logo/remove":               p.removeLogo,
		"POST /admin/site/pictures":                  p.uploadSitePicture,
		"POST /admin/site/pictures/{picture}/delete": p.deleteSitePicture,

		"GET /admin/jobs":        p.jobs,
		"POST /admin/jobs/retry": p.retryJobs,
		"GET /admin/audit":       p.audit,
	}.AddTo(router)
}

// inContest gives a handler the contest that its path names.
func (p pages) inContest(handle func(http.ResponseWriter, *http.Request, contest.Contest) error) ui.Handler {
	return parts.InContest(p.contests.Catalog.Contest, handle)
}

func contestPath(slug string) string { return "/admin" + parts.ContestPath(slug) }
func rerunPath(id int64) string      { return "/admin/reruns/" + parts.ID(id) }
func botPath(id int64) string        { return "/admin" + parts.BotPath(id) }
func matchPath(id int64) string      { return "/admin" + parts.MatchPath(id) }
func userPath(id int64) string       { return "/admin/users/" + parts.ID(id) }

// onePage cuts a list that was asked for with one item more than perPage.
func onePage[T any](items []T) (page []T, more bool) {
	return items[:min(len(items), perPage)], len(items) > perPage
}
