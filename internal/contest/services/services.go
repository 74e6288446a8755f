// Package services puts the use cases together for the pages and the API. It gives them no way to the database but those.
package services

import (
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/comparisons"
	"github.com/botarena/botarena/internal/contest/following"
	"github.com/botarena/botarena/internal/contest/games"
	"github.com/botarena/botarena/internal/contest/grades"
	"github.com/botarena/botarena/internal/contest/health"
	"github.com/botarena/botarena/internal/contest/integrity"
	"github.com/botarena/botarena/internal/contest/losses"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/contest/operations"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/contest/pictures"
	"github.com/botarena/botarena/internal/contest/questions"
	"github.com/botarena/botarena/internal/contest/reruns"
	"github.com/botarena/botarena/internal/contest/rulings"
	"github.com/botarena/botarena/internal/contest/settings"
	"github.com/botarena/botarena/internal/contest/shows"
	"github.com/botarena/botarena/internal/contest/site"
	"github.com/botarena/botarena/internal/contest/standings"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/contest/teams"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Services are the use cases of one database.
type Services struct {
	Catalog     *catalog.Catalog
	Games       *games.Service
	Settings    *settings.Service
	Submissions *submissions.Service
	Standings   *standings.Service
	Matches     *matches.Service
	Workshop    *workshop.Service
	Comparisons *comparisons.Service
	Losses      *losses.Service
	Following   *following.Service
	Reruns      *reruns.Service
	Shows       *shows.Service
	Rulings     *rulings.Service
	Health      *health.Service
	Grades      *grades.Service
	Integrity   *integrity.Service
	Operations  *operations.Service
	Questions   *questions.Service
	Pictures    *pictures.Service
	Site        *site.Service

	Participants *participants.Service
	Teams        *teams.Service

	// Live hears nothing until its owner runs it.
	Live      *live.Hub
	Languages *toolchain.Languages
}

// New returns the services. The quota bounds the bytes of each user's stored sources and programs.
func New(db *store.Store, jobs *queue.Queue, builtIn game.Catalog, languages *toolchain.Languages, quota int64) *Services {
	s := &Services{Catalog: catalog.New(db, builtIn, languages), Standings: standings.New(db), Live: live.New(db), Languages: languages}
	s.Games = games.New(db, jobs, builtIn)
	s.Settings = settings.New(db, s.Catalog, jobs, languages)
	s.Submissions = submissions.New(db, s.Catalog, s.Settings, jobs, languages, quota)
	s.Matches = matches.New(db, s.Catalog, s.Settings, s.Submissions, s.Standings, jobs)
	s.Workshop = workshop.New(workshop.Config{
		DB: db, Catalog: s.Catalog, Settings: s.Settings, Submissions: s.Submissions, Matches: s.Matches, Live: s.Live, Languages: languages,
	})
	s.Comparisons = comparisons.New(db, s.Submissions)
	s.Losses, s.Following = losses.New(s.Matches), following.New(db)
	s.Reruns = reruns.New(db, s.Catalog, jobs)
	s.Participants = participants.New(db)
	s.Teams = teams.New(db, s.Settings)
	s.Shows = shows.New(db, s.Standings, s.Matches)
	s.Rulings = rulings.New(db, s.Catalog, jobs)
	s.Health = health.New(db, jobs)
	s.Grades = grades.New(db, s.Submissions, jobs)
	s.Integrity = integrity.New(db, s.Catalog, s.Matches, jobs, languages)
	s.Operations = operations.New(db, s.Submissions, jobs)
	s.Questions = questions.New(db, s.Settings)
	s.Pictures = pictures.New(db)
	s.Site = site.New(db, s.Live)
	return s
}
