package games

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Confirmation answers an installation that is asking. A zero choice takes what was proposed.
type Confirmation struct {
	AcceptLicences bool
	contest.SDKChoices
	// Files are jars that take the place of Maven's, and bosses: boss.EXT for every level, or boss2.EXT for one.
	Files source.Files
}

// Confirm lets the installation of a game of CodinGame's SDK go on.
func (s *Service) Confirm(ctx context.Context, actor *identity.User, id int64, confirmation Confirmation) (err error) {
	defer problem.Doing(&err, "confirm game version %d", id)
	installation, err := s.Version(ctx, actor, id)
	if err != nil {
		return err
	}
	if installation.Status != contest.InstallAsking {
		return notAsking()
	}
	if !confirmation.AcceptLicences {
		return problem.New(problem.Invalid, "confirm that you have read the licences and may host this game")
	}
	choices, err := s.complete(confirmation.SDKChoices, installation.Proposal())
	if err != nil {
		return err
	}
	folder, err := s.folderWith(ctx, id, confirmation.Files)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		confirmed, err := tx.ConfirmInstallation(ctx, id, choices, folder)
		if err != nil {
			return err
		}
		if !confirmed {
			return notAsking()
		}
		if err := s.jobs.AddInstall(ctx, tx, id); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "game.confirm", auditSubject(id), fmt.Sprint(installation.Offer.Licences))
	})
}

// Decline ends an installation that is asking, and deletes its files.
func (s *Service) Decline(ctx context.Context, actor *identity.User, id int64) (err error) {
	defer problem.Doing(&err, "decline game version %d", id)
	if _, err := s.Version(ctx, actor, id); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		declined, err := tx.DeclineInstallation(ctx, id, contest.InstallStep{Level: contest.Error, Text: locale.New("An admin chose not to install it.")})
		if err != nil {
			return err
		}
		if !declined {
			return notAsking()
		}
		return tx.Audit(ctx, actor.ID, "game.decline", auditSubject(id), "")
	})
}

func notAsking() error {
	return problem.New(problem.Conflict, "this installation is not waiting for an answer")
}

func (s *Service) complete(given, proposed contest.SDKChoices) (contest.SDKChoices, error) {
	choices := contest.SDKChoices{
		Name:   cmp.Or(strings.TrimSpace(given.Name), proposed.Name),
		Title:  cmp.Or(sdkgame.TitleFrom(given.Title), proposed.Title),
		Levels: slices.Compact(slices.Sorted(slices.Values(given.Levels))),
		SDK:    cmp.Or(strings.TrimSpace(given.SDK), proposed.SDK),
	}
	if len(choices.Levels) == 0 {
		choices.Levels = proposed.Levels
	}
	if !gamefolder.ValidName(choices.Name) {
		return choices, problem.New(problem.Invalid, `the name %.60q must be 1 to 40 ASCII letters, digits, "-" and "_"`, choices.Name)
	}
	if _, err := s.builtIn.Find(choices.Name); err == nil {
		return choices, problem.New(problem.Invalid, "%s is the name of a built-in game: choose another", choices.Name)
	}
	if choices.Levels[0] < 1 || choices.Levels[len(choices.Levels)-1] > sdkgame.MaxLevel {
		return choices, problem.New(problem.Invalid, "a level is a number from 1 to %d", sdkgame.MaxLevel)
	}
	if choices.SDK != proposed.SDK {
		return choices, sdkgame.CheckVersion(choices.SDK)
	}
	return choices, nil
}

var bossName = regexp.MustCompile(`(?i)^boss\d*\.\w+$`)

// folderWith returns an installation's packed folder with an admin's jars and bosses in it.
func (s *Service) folderWith(ctx context.Context, id int64, uploaded source.Files) ([]byte, error) {
	packed, err := s.db.GameFolder(ctx, id)
	if err != nil || len(uploaded) == 0 {
		return packed, err
	}
	if packed == nil {
		return nil, notAsking()
	}
	files, err := source.Unpack(packed)
	if err != nil {
		return nil, err
	}
	for _, given := range uploaded.Names() {
		name := path.Base(strings.ReplaceAll(contest.Storable(given), `\`, "/"))
		if err := source.CheckData(name, uploaded[given]); err != nil {
			return nil, err
		}
		switch extension := path.Ext(name); {
		case strings.EqualFold(extension, ".jar"):
			if err := sdkgame.CheckJar(name, uploaded[given]); err != nil {
				return nil, err
			}
			files[sdkgame.JarsFolder+name] = uploaded[given]
		case bossName.MatchString(name):
			boss := sdkgame.BossesFolder + strings.ToLower(strings.TrimSuffix(name, extension))
			maps.DeleteFunc(files, func(earlier string, _ []byte) bool { return strings.HasPrefix(earlier, boss+".") })
			files[boss+extension] = uploaded[given]
		default:
			return nil, problem.New(problem.Invalid, "%.100q is neither a jar nor a boss, which is one source file with a name such as boss.py or boss2.cpp", name)
		}
	}
	return files.Pack()
}
