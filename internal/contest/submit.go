package contest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// A user may send MaxSubmissions, drafts included, within SubmissionPeriod. Admins are not limited.
const (
	MaxSubmissions   = 60
	SubmissionPeriod = 10 * time.Minute
)

// SubmitRequest is a new version of a bot. The bot is created if its name is new.
type SubmitRequest struct {
	Bot string
	// Divisions has one for each role that the source is to play. When it is empty in a game with
	// one role, the bot's league is meant.
	Divisions []string
	// Either Files, from package source, or URL is given.
	Files source.Files
	URL   string
	// Language and Entry override what would be detected.
	Language, Entry string
	Public          bool
	// Draft builds the source for Try, and leaves the bot as it is.
	Draft bool
	// Owner, which only an admin may set, is the entrant on whose behalf it is sent.
	Owner *store.User
	// InviteCode is needed once, in a contest that has one.
	InviteCode string
}

// intake is a checked request for one division.
type intake struct {
	SubmitRequest
	division game.Division
	code     Code
}

// Submit accepts a request for all its divisions or for none, and returns a submission's id for each.
// Source that the bot already has gives that submission's id, and plays on with its record.
func (s *Service) Submit(ctx context.Context, actor *store.User, c Contest, request SubmitRequest) ([]int64, error) {
	if err := s.checkSubmitter(ctx, actor, c, &request); err != nil {
		return nil, err
	}
	intakes, err := s.checkRequest(ctx, c, request)
	if err != nil {
		return nil, err
	}
	var ids []int64
	err = s.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, request.Owner.ID); err != nil {
			return err
		}
		now, err := tx.Now(ctx)
		if err != nil {
			return err
		}
		priority, err := admit(ctx, tx, actor, c, request, now)
		if err != nil {
			return err
		}
		for _, in := range intakes {
			id, err := s.accept(ctx, tx, actor, c, in, now, priority)
			if err != nil {
				return err
			}
			ids = append(ids, id)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

func (s *Service) checkSubmitter(ctx context.Context, actor *store.User, c Contest, request *SubmitRequest) error {
	if err := account.RequireUser(actor); err != nil {
		return err
	}
	if request.Owner == nil {
		request.Owner = actor
	}
	if err := requireManager(actor, request.Owner.ID); err != nil {
		return err
	}
	if request.Owner.Deleted || request.Owner.Suspended || request.Owner.ID == store.HouseUserID {
		return problem.New(problem.Invalid, "%s cannot take part, so nothing can be submitted for them",
			"%s は参加できないため、代理で提出することはできません", request.Owner.Name)
	}
	needed, err := s.NeedsInvite(ctx, actor, c)
	if err != nil || !needed {
		return err
	}
	return s.Join(ctx, actor, c, request.InviteCode)
}

// checkRequest does all the checking that needs no lock.
func (s *Service) checkRequest(ctx context.Context, c Contest, request SubmitRequest) ([]intake, error) {
	var err error
	if request.Bot, err = account.CleanName(request.Bot); err != nil {
		refusal := problem.From(err).Message
		return nil, problem.New(problem.Invalid, "the bot's name: %s", "ボットの名前: %s", refusal)
	}
	if request, err = s.checkOrigin(c, request); err != nil {
		return nil, err
	}
	if len(request.Divisions) == 0 && !c.Rules.Symmetric() {
		return nil, problem.New(problem.Invalid, "choose a division: %s", "部門を選んでください: %s",
			strings.Join(c.DivisionNames(c.Rules.Divisions[0].League), ", "))
	}
	if len(request.Divisions) == 0 {
		request.Divisions = []string{c.Rules.Divisions[0].Name}
	}
	var intakes []intake
	for _, name := range request.Divisions {
		in := intake{SubmitRequest: request}
		if in.division, err = c.Rules.Division(name); err != nil {
			return nil, invalid(err)
		}
		if slices.ContainsFunc(intakes, func(other intake) bool { return other.division.Role == in.division.Role }) {
			return nil, problem.New(problem.Invalid, "a bot plays in one league at a time; choose one", "ボットが同時に参加できるリーグは 1 つだけです")
		}
		if request.URL == "" {
			if in.code, err = s.Examine(c, in.division.Role, request.Files, request.Language, request.Entry); err != nil {
				return nil, invalid(err)
			}
			if err := s.CheckLanguage(ctx, c, in.code.Language); err != nil {
				return nil, err
			}
		}
		intakes = append(intakes, in)
	}
	return intakes, nil
}

func (s *Service) checkOrigin(c Contest, request SubmitRequest) (SubmitRequest, error) {
	request.URL = strings.TrimSpace(request.URL)
	if (request.URL == "") == (len(request.Files) == 0) {
		return request, problem.New(problem.Invalid, "give either the source or a GitHub URL, and not both",
			"ソースコードか GitHub の URL のどちらか一方を指定してください")
	}
	if request.URL == "" {
		return request, nil
	}
	location, err := source.ParseURL(request.URL)
	if err != nil {
		return request, err
	}
	request.URL = location.String()
	if request.Entry, err = cleanText(request.Entry, locale.New("entry point", "エントリーポイント"), 1000); err != nil || request.Language == "" {
		return request, err
	}
	language, err := s.Languages.Find(request.Language)
	if err != nil {
		return request, invalid(err)
	}
	request.Language = language.Name
	return request, c.checkAllowed(request.Language)
}

// admit applies the contest's dates and the rate limit, and says how urgent the submission is.
func admit(ctx context.Context, tx *store.Tx, actor *store.User, c Contest, request SubmitRequest, now time.Time) (queue.Priority, error) {
	if !request.Draft || c.Upcoming(now) {
		if err := c.checkOpen(actor, now); err != nil {
			return 0, err
		}
	}
	load, err := tx.LoadOf(ctx, request.Owner.ID, SubmissionPeriod)
	if err != nil {
		return 0, err
	}
	if load.Recent >= MaxSubmissions && !actor.IsAdmin {
		return 0, problem.New(problem.RateLimited, "you have sent %d submissions in %d minutes, which is the limit; wait a little",
			"提出は %[2]d 分あたり %[1]d 回までです。少し待ってからやり直してください", MaxSubmissions, int(SubmissionPeriod.Minutes()))
	}
	return Urgency(load.Pending), nil
}

// Urgency puts the work of a user who has other submissions pending behind everyone else's.
func Urgency(othersPending int) queue.Priority {
	if othersPending > 0 {
		return queue.Idle
	}
	return queue.Urgent
}

// checkOpen refuses a contestant's change outside the contest's dates.
func (c Contest) checkOpen(actor *store.User, now time.Time) error {
	const layout = "2006-01-02 15:04:05 UTC"
	switch {
	case isAdmin(actor):
		return nil
	case c.Upcoming(now):
		return problem.New(problem.Forbidden, "the contest opens at %s", "コンテストは %s に始まります", c.OpensAt.UTC().Format(layout))
	case c.Closed(now):
		return problem.New(problem.Forbidden, "the deadline passed at %s", "締め切り（%s）を過ぎています", c.Deadline.UTC().Format(layout))
	}
	return nil
}

func (s *Service) accept(ctx context.Context, tx *store.Tx, actor *store.User, c Contest, in intake, now time.Time, priority queue.Priority) (int64, error) {
	wanted := store.Bot{ContestID: c.ID, OwnerID: in.Owner.ID, Role: in.division.Role, Name: in.Bot, Division: c.lowest(in.division.Role)}
	bot, err := findOrCreateBot(ctx, tx, wanted, account.NameKey(in.Bot))
	if err != nil {
		return 0, err
	}
	submission := store.Submission{
		BotID: bot.ID, Division: in.division.Name, Public: in.Public && !in.Draft, URL: in.URL,
		Language: in.Language, Entry: in.Entry, AcceptedAt: now,
	}
	if in.URL == "" {
		submission.Language, submission.Entry = "", ""
	}
	if !in.Draft {
		if submission.Division, err = c.divisionFor(ctx, tx, actor, bot, in.division); err != nil {
			return 0, err
		}
		if err := auditOnBehalf(ctx, tx, actor, bot, "submission.create", ""); err != nil {
			return 0, err
		}
		if in.URL == "" {
			if id, err := c.Repeat(ctx, tx, submission, in.code); id != 0 || err != nil {
				return id, err
			}
		}
	}
	if submission.ID, err = tx.CreateSubmission(ctx, submission, in.Draft); err != nil {
		return 0, err
	}
	if err := tx.AddSteps(ctx, submission.ID, c.acceptance(in, submission)); err != nil {
		return 0, err
	}
	if in.URL != "" {
		return submission.ID, s.Queue.AddFetch(ctx, tx, submission.ID, priority)
	}
	return submission.ID, s.QueueBuild(ctx, tx, submission, in.code, priority)
}

func (c Contest) acceptance(in intake, submission store.Submission) store.Step {
	title := c.Rules.Divisions[c.level(submission.Division)].Title
	switch {
	case in.Draft:
		return store.Note("Accepted as a draft, which is tried and never ranked", "お試し用として受け付けました（順位は付きません）")
	case submission.Division != in.division.Name:
		return store.Note("Accepted for %s, the league that this bot has reached", "このボットが到達している%sで受け付けました", title)
	}
	return store.Note("Accepted for %s", "%sで受け付けました", title)
}

func (c Contest) lowest(role string) string {
	return c.Rules.Divisions[slices.IndexFunc(c.Rules.Divisions, func(d game.Division) bool { return d.Role == role })].Name
}

func findOrCreateBot(ctx context.Context, tx *store.Tx, wanted store.Bot, nameKey string) (store.Bot, error) {
	bot, err := tx.BotByName(ctx, wanted.ContestID, wanted.OwnerID, wanted.Role, nameKey)
	if problem.Is(err, problem.NotFound) {
		return tx.CreateBot(ctx, wanted, nameKey)
	}
	return bot, err
}

// divisionFor checks that a bot may play, and returns where: it never goes down.
func (c Contest) divisionFor(ctx context.Context, tx *store.Tx, actor *store.User, bot store.Bot, wanted game.Division) (string, error) {
	if err := c.checkMayPlay(ctx, tx, bot); err != nil {
		return "", err
	}
	if c.Higher(bot.Division, wanted.Name) == bot.Division {
		return bot.Division, nil
	}
	if !c.OpenToEntry(wanted) && !actor.IsAdmin {
		refusal := problem.New(problem.Invalid, "%s is reached by promotion only; start in a lower league",
			"%sには昇格でのみ参加できます。下のリーグから始めてください", wanted.Title)
		for _, division := range c.Rules.Divisions {
			if c.OpenToEntry(division) {
				refusal.Choices = append(refusal.Choices, division.Name)
			}
		}
		return "", refusal
	}
	return wanted.Name, nil
}

func (c Contest) checkMayPlay(ctx context.Context, tx *store.Tx, bot store.Bot) error {
	if bot.Disqualification != "" {
		return problem.New(problem.Forbidden, "%s is disqualified: %s", "%s は失格になっています: %s", bot.Name, bot.Disqualification)
	}
	if c.BotsPerUser == 0 || bot.ActiveID != 0 {
		return nil
	}
	others, err := tx.CountOtherBots(ctx, bot)
	if err == nil && others >= c.BotsPerUser {
		return problem.New(problem.Conflict, "this contest's limit of bots per user is %d: submit under the name of one that you have, or withdraw one",
			"このコンテストのボットは 1 人 %d 体までです。既存のボットの名前で提出するか、どれかを取り下げてください", c.BotsPerUser)
	}
	return err
}

func requireManager(actor *store.User, ownerID int64) error {
	if actor != nil && !Manages(actor, ownerID) {
		return problem.New(problem.Forbidden, "only its owner or an admin may do this", "この操作ができるのは所有者と管理者だけです")
	}
	return account.RequireUser(actor)
}

func botSubject(bot store.Bot) string {
	return fmt.Sprintf("bot %d (%s/%s in %s)", bot.ID, bot.Owner, bot.Name, bot.ContestSlug)
}

// auditOnBehalf records what an admin does to someone else's bot.
func auditOnBehalf(ctx context.Context, tx *store.Tx, actor *store.User, bot store.Bot, action, detail string) error {
	if actor.ID == bot.OwnerID {
		return nil
	}
	return tx.Audit(ctx, actor.ID, action, botSubject(bot), detail)
}
