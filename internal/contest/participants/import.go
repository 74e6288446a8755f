package participants

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/internal/store"
)

// File is a roster as it was uploaded.
type File struct {
	Content []byte
	roster.Options
}

// Preview says what Import would do, and changes nothing.
func (s *Service) Preview(ctx context.Context, actor *identity.User, c contest.Contest, file File) (_ Plan, err error) {
	defer problem.Doing(&err, "preview a roster for %s", c.Slug)
	read, err := readFile(actor, c, file)
	if err != nil {
		return Plan{}, err
	}
	now, err := readPresent(ctx, s.db.Queries, c, read)
	return makePlan(now, read, false), err
}

func readFile(actor *identity.User, c contest.Contest, file File) (roster.Roster, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return roster.Roster{}, err
	}
	return roster.Read(file.Content, file.Options)
}

// Import applies all of a roster or, if any row has a trouble, none of it. Unless previewed is empty, it is the Digest
// of the plan that the organiser has seen, and no other plan is applied.
func (s *Service) Import(ctx context.Context, actor *identity.User, c contest.Contest, file File, previewed string) (plan Plan, err error) {
	defer problem.Doing(&err, "import a roster into %s", c.Slug)
	read, err := readFile(actor, c, file)
	if err != nil {
		return plan, err
	}
	err = s.manage(ctx, actor, c, func(tx *store.Tx) error {
		now, err := readPresent(ctx, tx.Queries, c, read)
		if err != nil {
			return err
		}
		plan = makePlan(now, read, false)
		if len(plan.Troubles) > 0 {
			return refuseTroubles(plan.Troubles)
		}
		if previewed != "" && previewed != plan.Digest() {
			return changedMeanwhile()
		}
		if err := apply(ctx, tx, now, plan); err != nil {
			return err
		}
		detail := fmt.Sprintf("%d created, %d existing added, %d updated", plan.Count(Create), plan.Count(AddExisting), plan.Count(Update))
		return tx.Audit(ctx, actor.ID, "participant.import", c.Slug, detail)
	})
	return plan, err
}

// Save adds one person by their account's name, or replaces their real name, student id and team. The account is made if there is none.
func (s *Service) Save(ctx context.Context, actor *identity.User, c contest.Contest, typed roster.Person) (line Line, err error) {
	defer problem.Doing(&err, "save a participant of %s", c.Slug)
	err = s.manage(ctx, actor, c, func(tx *store.Tx) error {
		person, err := roster.Typed(typed)
		if err != nil {
			return err
		}
		read := roster.Roster{People: []roster.Person{person}}
		now, err := readPresent(ctx, tx.Queries, c, read)
		if err != nil {
			return err
		}
		plan := makePlan(now, read, true)
		if len(plan.Troubles) > 0 {
			return &problem.Problem{Kind: problem.Invalid, Message: plan.Troubles[0].Text}
		}
		line = plan.Lines[0]
		if err := apply(ctx, tx, now, plan); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "participant.save", c.Slug, line.Name)
	})
	return line, err
}

func changedMeanwhile() error {
	return problem.New(problem.Conflict, "accounts or teams have changed since the roster was read; look at it again")
}

func refuseTroubles(troubles []roster.Remark) error {
	const mostNamed = 20
	message := locale.New("nothing was imported.")
	for _, trouble := range troubles[:min(len(troubles), mostNamed)] {
		message = locale.Sprintf("%s Row %d: %s", message, trouble.Row, trouble.Text)
	}
	if len(troubles) > mostNamed {
		message = locale.Sprintf("%s There are %d more troubles.", message, len(troubles)-mostNamed)
	}
	return &problem.Problem{Kind: problem.Invalid, Message: message}
}

func readPresent(ctx context.Context, q store.Queries, c contest.Contest, file roster.Roster) (now present, err error) {
	now = present{contest: c, playing: map[int64]bool{}}
	var names []store.UserName
	for _, person := range file.People {
		if name, _, err := account.RosterName(person.Name); err == nil {
			names = append(names, name)
		}
	}
	now.namesakes, err = q.UsersNamedLike(ctx, names)
	if err != nil {
		return now, err
	}
	now.people, err = q.Participants(ctx, c.ID)
	if err != nil {
		return now, err
	}
	now.teams, err = q.Teams(ctx, c.ID)
	if err != nil {
		return now, err
	}
	now.unused, err = unusedAccounts(ctx, q, c)
	if err != nil {
		return now, err
	}
	bots, err := q.BotsProgress(ctx, c.ID)
	for _, bot := range bots {
		if bot.ActiveID != 0 || bot.State() == contest.StateWaiting {
			now.playing[bot.OwnerID] = true
		}
	}
	return now, err
}
