package submissions

import (
	"context"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// accept stores a submission and queues its first job.
func (s *Service) accept(ctx context.Context, tx *store.Tx, in intake, priority queue.Priority) (int64, error) {
	c, role := in.contest, in.division.Role
	wanted := contest.Bot{ContestID: c.ID, OwnerID: in.ownerID, Role: role, Name: in.Bot, Division: c.Lowest(role)}
	bot, err := lifecycle.FindOrCreateBot(ctx, tx, wanted, account.NameKey(in.Bot))
	if err != nil {
		return 0, err
	}
	sent := in.submission(bot)
	if !in.Draft {
		sent.Division, err = placeBot(ctx, tx, in, bot)
		if err != nil {
			return 0, err
		}
	}
	if !in.Draft && in.URL == "" {
		if id, err := lifecycle.Repeat(ctx, tx, c, sent, in.code); id != 0 || err != nil {
			return id, err
		}
	}
	submission, err := tx.CreateSubmission(ctx, sent, in.Draft)
	if err != nil {
		return 0, err
	}
	if !in.Draft {
		if err := tx.AddActivation(ctx, bot.ID, submission.ID, in.arrived); err != nil {
			return 0, err
		}
	}
	if err := tx.AddSteps(ctx, submission.ID, in.firstSteps(submission)...); err != nil {
		return 0, err
	}
	if in.URL != "" {
		return submission.ID, s.jobs.AddFetch(ctx, tx, submission.ID, priority)
	}
	if err := lifecycle.MakeRoom(ctx, tx, submission, in.code, s.quota); err != nil {
		return 0, err
	}
	return submission.ID, lifecycle.QueueBuild(ctx, tx, s.jobs, submission, in.code, priority)
}

func (in intake) submission(bot contest.Bot) store.Submission {
	sent := store.Submission{OnBehalf: in.actor.ID != in.authorID, URL: in.URL}
	sent.BotID, sent.Division, sent.AcceptedAt = bot.ID, in.division.Name, in.arrived
	sent.Published = in.Public && !in.Draft && !sent.OnBehalf && !in.contest.PublishingBarred
	if in.URL != "" {
		sent.Language, sent.Entry = in.Language, in.Entry
	}
	sent.Include = in.Include
	return sent
}

func (in intake) firstSteps(submission store.Submission) []contest.LogLine {
	title := in.contest.DivisionTitle(submission.Division)
	steps := []contest.LogLine{contest.Note("Accepted for %s", title)}
	if in.Draft {
		steps[0] = contest.Note("Accepted as a draft, which is tried and never ranked")
	} else if len(in.Divisions) > 0 && submission.Division != in.division.Name {
		steps[0] = contest.Note("Accepted for %s, the league that this bot has reached", title)
	}
	if in.Public && submission.OnBehalf {
		steps = append(steps, contest.Warn("Its source stays private, since only its author may publish it"))
	} else if in.Public && in.contest.PublishingBarred {
		steps = append(steps, contest.Warn("Its source stays private, since none may be published before the contest ends"))
	}
	return steps
}

// placeBot checks that a bot may play, and returns where. Without a choice, that is where it plays or was last sent.
func placeBot(ctx context.Context, tx *store.Tx, in intake, bot contest.Bot) (string, error) {
	c := in.contest
	if err := checkMayPlay(ctx, tx, c, bot); err != nil {
		return "", err
	}
	if in.actor.ID != in.authorID {
		if err := tx.Audit(ctx, in.actor.ID, "submission.create", bot.AuditSubject(), ""); err != nil {
			return "", err
		}
	}
	wanted := in.division
	if remembered, err := c.Game.Division(bot.Division); err == nil && len(in.Divisions) == 0 && c.OpenToEntry(remembered) {
		wanted = remembered
	}
	if bot.Entered && c.Higher(bot.Division, wanted.Name) == bot.Division {
		return bot.Division, nil
	}
	if !c.OpenToEntry(wanted) && !identity.Organises(in.actor, c.ID) {
		refusal := problem.New(problem.Invalid, "%s is reached by promotion only; start in a lower league", wanted.Title)
		for _, division := range c.Game.Divisions {
			if c.OpenToEntry(division) {
				refusal.Choices = append(refusal.Choices, division.Name)
			}
		}
		return "", refusal
	}
	return wanted.Name, tx.AimBot(ctx, bot.ID, wanted.Name)
}

func checkMayPlay(ctx context.Context, tx *store.Tx, c contest.Contest, bot contest.Bot) error {
	if bot.Disqualification != "" {
		return problem.New(problem.Forbidden, "%s is disqualified: %s", bot.Name, bot.Disqualification)
	}
	if c.BotsPerUser == 0 || bot.ActiveID != 0 {
		return nil
	}
	others, err := tx.CountOtherBots(ctx, bot)
	if err == nil && others >= c.BotsPerUser {
		return problem.New(problem.Conflict, "this contest's limit of bots per user is %d: submit under the name of one that you have, or withdraw one",
			c.BotsPerUser)
	}
	return err
}

// auditOnBehalf records what an organiser does to someone else's bot.
func auditOnBehalf(ctx context.Context, tx *store.Tx, actor *identity.User, bot contest.Bot, action, detail string) error {
	if identity.Owns(actor, bot.OwnerID) {
		return nil
	}
	return tx.Audit(ctx, actor.ID, action, bot.AuditSubject(), detail)
}
