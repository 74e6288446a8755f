package catalog

import (
	"context"
	"strconv"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/topic"
)

// ContestIDOf finds the contest that something belongs to, given the first two parts of its address, such as "bots"
// and "7". The id is 0 for a collection that is not part of a contest, such as "users".
func (c *Catalog) ContestIDOf(ctx context.Context, collection, key string) (int64, error) {
	id, _ := strconv.ParseInt(key, 10, 64) // anything else gives an id that names nothing
	switch collection {
	case "contests":
		found, err := c.db.ContestBySlug(ctx, key)
		return found.ID, err
	case "bots":
		found, err := c.db.BotByID(ctx, id)
		return found.ContestID, err
	case "submissions":
		found, err := c.db.SubmissionByID(ctx, id)
		return found.ContestID, err
	case "matches", "play", "human-games":
		found, err := c.db.MatchByID(ctx, id)
		return found.ContestID, err
	case "comparisons":
		found, err := c.db.ComparisonByID(ctx, id)
		return found.ContestID, err
	case "reruns":
		found, err := c.db.RerunByID(ctx, id)
		return found.ContestID, err
	default:
		return 0, nil
	}
}

// RequireOrganiser refuses all but the organisers of the contest that ContestIDOf finds. Where there is none, that leaves admins.
func (c *Catalog) RequireOrganiser(ctx context.Context, actor *identity.User, collection, key string) error {
	contestID, err := c.ContestIDOf(ctx, collection, key)
	if err != nil {
		return err
	}
	if contestID == 0 {
		return identity.RequireAdmin(actor)
	}
	return identity.RequireOrganiser(actor, contestID)
}

// Topics returns what the reader may follow of some topics. One about a private contest is left out, just like
// one about nothing. The queue's topic brings along those of the reader's own contests that are not public.
func (c *Catalog) Topics(ctx context.Context, wanted []string) (allowed []string, err error) {
	defer problem.Doing(&err, "check the topics of a stream")
	for _, name := range wanted {
		if name == topic.Queue {
			queues, err := c.queues(ctx)
			if err != nil {
				return nil, err
			}
			allowed = append(allowed, queues...)
			continue
		}
		err := c.findSubject(ctx, name)
		if err == nil {
			allowed = append(allowed, name)
		} else if !problem.Is(err, problem.NotFound) {
			return nil, err
		}
	}
	return allowed, nil
}

func (c *Catalog) queues(ctx context.Context) ([]string, error) {
	contests, err := c.db.Contests(ctx)
	queues := []string{topic.Queue}
	for _, found := range contests {
		if found.Visibility != contest.Public {
			queues = append(queues, topic.QueueOf(found.ID))
		}
	}
	return queues, err
}

// findSubject looks up what a topic is about. A subject that it does not know cannot be followed.
func (c *Catalog) findSubject(ctx context.Context, name string) (err error) {
	switch subject, id := topic.Parse(name); subject {
	case topic.Contest, topic.Labels:
		_, err = c.db.ContestByID(ctx, id)
	case topic.Submission:
		_, err = c.db.SubmissionByID(ctx, id)
	case topic.Match:
		_, err = c.db.MatchByID(ctx, id)
	case topic.Comparison:
		_, err = c.db.ComparisonByID(ctx, id)
	case topic.Rerun:
		_, err = c.db.RerunByID(ctx, id)
	case topic.Standings:
		_, err = c.db.RunByID(ctx, id)
	case topic.GameVersion: // games belong to no contest
	default:
		err = problem.New(problem.NotFound, "there is no such %s", name)
	}
	return err
}
