package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

type (
	organiserInput struct {
		Slug string `path:"slug"`
		Name string `path:"name"`
	}
	deleteContestInput struct {
		Slug    string `path:"slug"`
		Confirm string `query:"confirm" doc:"The contest's slug again, since this cannot be undone."`
	}
)

func (s *server) addHousekeeping() {
	answer(s, route{id: "list-organisers", pattern: "GET /contests/{slug}/organisers", access: organisers, summary: "Its organisers"}, s.listOrganisers)
	perform(s, route{id: "add-organiser", pattern: "PUT /contests/{slug}/organisers/{name}", access: organisers, summary: "Make a user one of its organisers"},
		func(c caller, in *organiserInput) error {
			return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Settings.AddOrganiser(c, c.user, found, in.Name) })
		})
	perform(s, route{id: "remove-organiser", pattern: "DELETE /contests/{slug}/organisers/{name}", access: organisers, summary: "Take an organiser's rights away"},
		func(c caller, in *organiserInput) error {
			return s.within(c, in.Slug, func(found contest.Contest) error {
				return s.Contests.Settings.RemoveOrganiser(c, c.user, found, in.Name)
			})
		})
	perform(s, route{id: "accept-invitation", pattern: "POST /me/contests", access: users, summary: "Join any contest, a private one too, with its invite code"},
		func(c caller, in *withBody[wire.InvitationRequest]) error {
			return s.Contests.Settings.AcceptInvitation(c, c.user, in.Body.Contest, in.Body.InviteCode)
		})
	perform(s, route{id: "archive-contest", pattern: "PUT /contests/{slug}/archive", access: organisers, summary: "Archive a contest, or bring it back"},
		func(c caller, in *bySlugWith[wire.ArchiveRequest]) error {
			return s.within(c, in.Slug, func(found contest.Contest) error {
				return s.Contests.Settings.SetArchived(c, c.user, found, in.Body.Archived)
			})
		})
	answer(s, route{
		id: "copy-contest", pattern: "POST /contests/{slug}/copies", access: admins, summary: "Open a contest with the same settings", status: http.StatusCreated,
	}, s.copyContest)
	perform(s, route{id: "delete-contest", pattern: "DELETE /contests/{slug}", access: admins, summary: "Delete a contest with all that is in it"},
		func(c caller, in *deleteContestInput) error {
			return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Settings.Delete(c, c.user, found, in.Confirm) })
		})
	answer(s, route{id: "list-contest-jobs", pattern: "GET /contests/{slug}/jobs", access: organisers, summary: "Its jobs that kept failing"}, s.listContestJobs)
	answer(s, route{id: "list-contest-failures", pattern: "GET /contests/{slug}/failures", access: organisers, summary: "Its referee's latest failures in it"},
		s.listContestFailures)
	perform(s, route{id: "retry-contest-job", pattern: "POST /contests/{slug}/jobs/{id}/retry", access: organisers, summary: "Give one of them another attempt"},
		func(c caller, in *bySlugAndID) error {
			return s.within(c, in.Slug, func(found contest.Contest) error { return s.Contests.Operations.RetryIn(c, c.user, found, in.ID) })
		})
}

// within does something in the contest that a slug names.
func (s *server) within(c caller, slug string, do func(contest.Contest) error) error {
	found, err := s.Contests.Catalog.Contest(c, slug)
	if err != nil {
		return err
	}
	return do(found)
}

func (s *server) listOrganisers(c caller, in *bySlug) (wire.Organisers, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Organisers{}, err
	}
	appointed, err := s.Contests.Settings.Organisers(c, c.user, found)
	return wire.Organisers{Organisers: each(appointed, userOf)}, err
}

func (s *server) copyContest(c caller, in *bySlugWith[wire.CopyRequest]) (wire.Contest, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Contest{}, err
	}
	copied, err := s.Contests.Settings.Copy(c, c.user, found, in.Body.Slug, in.Body.Title)
	if err != nil {
		return wire.Contest{}, err
	}
	return s.describeContest(c, copied)
}

func (s *server) listContestJobs(c caller, in *contestListInput) (wire.ParkedJobs, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.ParkedJobs{}, err
	}
	jobs, err := s.Contests.Operations.ParkedIn(c, c.user, found)
	return pageOfJobs(in.Paging, jobs), err
}

func (s *server) listContestFailures(c caller, in *bySlug) (wire.RefereeFailures, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.RefereeFailures{}, err
	}
	failures, err := s.Contests.Games.FailuresIn(c, c.user, found)
	return c.failures(failures), err
}
