package integrity

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/similar"
	"github.com/botarena/botarena/internal/store"
)

// leastAlike keeps out bots that only often find the same good move.
const leastAlike = 0.5

// CheckAnswers has the workers give every entrant, house bot and starter the inputs of some recent matches.
// It replaces the last check.
func (s *Service) CheckAnswers(ctx context.Context, actor *identity.User, c contest.Contest) (err error) {
	defer problem.Doing(&err, "check the answers in %s", c.Slug)
	if err := cmp.Or(identity.RequireOrganiser(actor, c.ID), c.CheckPlayable()); err != nil {
		return err
	}
	versions, err := s.db.FinalVersions(ctx, c.ID)
	if err != nil {
		return err
	}
	recordings, err := s.record(ctx, actor, c)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		if err := tx.DeleteAnswerChecks(ctx, c.ID); err != nil {
			return err
		}
		var tasks []queue.Assess
		for _, role := range c.Game.Roles {
			sheets, err := tx.CreateAnswerCheck(ctx, c.ID, role.Name, recordings[role.Name], sheetsOf(c, role.Name, versions))
			if err != nil {
				return err
			}
			for _, sheet := range sheets {
				tasks = append(tasks, queue.Assess{Task: queue.AnswerInputs, ID: sheet.ID, Languages: []string{sheet.Language}})
			}
		}
		if len(tasks) == 0 {
			return problem.New(problem.Conflict, "no entrant has a bot that plays, so there is nothing to check")
		}
		if err := tx.Audit(ctx, actor.ID, "answers.check", c.Slug, ""); err != nil {
			return err
		}
		return s.jobs.AddAssessments(ctx, tx, tasks...)
	})
}

// sheetsOf lists who is asked in a role: the starters in the entrants' languages, the entrants, and each house bot once.
func sheetsOf(c contest.Contest, role string, versions []store.Submission) []store.AnswerSheet {
	var starters, entrants, house []store.AnswerSheet
	seenLanguages, seenHouse := map[string]bool{}, map[string]bool{}
	for _, version := range versions {
		if version.Role != role || !version.Status.Passed() {
			continue
		}
		sheet := store.AnswerSheet{SubmissionID: version.ID, Language: version.Language}
		if version.OwnerID == identity.HouseID {
			if !seenHouse[version.Bot] {
				house = append(house, sheet)
			}
			seenHouse[version.Bot] = true
			continue
		}
		entrants = append(entrants, sheet)
		if _, err := c.Game.Starter(version.Language); err == nil && !seenLanguages[version.Language] {
			starters = append(starters, store.AnswerSheet{Language: version.Language})
		}
		seenLanguages[version.Language] = true
	}
	if len(entrants) == 0 {
		return nil
	}
	return slices.Concat(starters, entrants, house)
}

// Answers reports on the last check, as far as it has come.
func (s *Service) Answers(ctx context.Context, actor *identity.User, c contest.Contest) (report contest.AnswersReport, err error) {
	defer problem.Doing(&err, "read the check of answers in %s", c.Slug)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return report, err
	}
	sheets, err := s.db.AnswerSheets(ctx, c.ID)
	if err != nil || len(sheets) == 0 {
		return report, err
	}
	report.StartedAt, report.Total = &sheets[0].CreatedAt, len(sheets)
	var ids []int64
	byRole := map[string][]store.AnswerSheet{}
	for _, sheet := range sheets {
		ids, byRole[sheet.Role] = append(ids, sheet.SubmissionID), append(byRole[sheet.Role], sheet)
		if sheet.Done {
			report.Done++
		}
	}
	versions, err := s.db.SubmissionsByID(ctx, ids)
	if err != nil {
		return report, err
	}
	for _, role := range c.Game.Roles {
		pairs, silent := compareAnswers(byRole[role.Name], versions)
		report.Pairs, report.Silent = append(report.Pairs, pairs...), append(report.Silent, silent...)
	}
	slices.SortStableFunc(report.Pairs, func(x, y contest.AlikePair) int { return cmp.Compare(y.Score, x.Score) })
	report.Pairs = report.Pairs[:min(len(report.Pairs), MaxPairs)]
	return report, nil
}

// compareAnswers leaves out the bots whose language's starter is yet to be asked, since they might all be that starter.
func compareAnswers(sheets []store.AnswerSheet, versions map[int64]store.Submission) (pairs []contest.AlikePair, silent []contest.Compared) {
	var starters, answers []similar.Answers
	awaited := map[string]bool{}
	for _, sheet := range sheets {
		if sheet.SubmissionID == 0 {
			starters, awaited[sheet.Language] = append(starters, sheet.Answers), !sheet.Done
		}
	}
	var bots []store.Submission
	for _, sheet := range sheets {
		version, isBot := versions[sheet.SubmissionID]
		if !isBot || !sheet.Done || awaited[sheet.Language] {
			continue
		}
		bots, answers = append(bots, version), append(answers, sheet.Answers)
		if version.OwnerID != identity.HouseID && !slices.ContainsFunc(sheet.Answers, func(answer string) bool { return answer != "" }) {
			silent = append(silent, comparedOf(version))
		}
	}
	for _, pair := range similar.RankAnswers(answers, starters, leastAlike) {
		a, b := bots[pair.A], bots[pair.B]
		if a.OwnerID == b.OwnerID {
			continue
		}
		if a.OwnerID == identity.HouseID {
			a, b = b, a
		}
		found := contest.SimilarPair{A: comparedOf(a), B: comparedOf(b), Score: pair.Score}
		pairs = append(pairs, contest.AlikePair{SimilarPair: found, Asked: pair.Asked, Same: pair.Same, Telling: pair.Telling})
	}
	return pairs, silent
}
