package work

import (
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/gamecheck"
	"github.com/botarena/botarena/internal/sdkbuild"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
)

// errAsking ends a job whose installation now waits for an admin.
var errAsking = errors.New("the installation waits for an admin")

// prepareSDKGame builds a game of CodinGame's SDK, and stores and returns all that it needs, or nil if it is unfit.
// It first asks an admin, and asks again if jars are missing.
func (w *Executor) prepareSDKGame(ctx context.Context, jobID, id int64, files source.Files, report func(gamecheck.Finding)) (source.Files, error) {
	installation, err := w.DB.Installation(ctx, id)
	if err != nil {
		return nil, err
	}
	files, err = sdkgame.Root(files)
	if err != nil {
		return nil, err
	}
	chosen := installation.Choices
	if chosen != nil && (chosen.SDK != installation.Offer.SDK || files[sdkgame.VersionFile] != nil) {
		files[sdkgame.VersionFile] = []byte(chosen.SDK)
	}
	project, err := sdkgame.Read(files)
	if err != nil {
		return nil, err
	}
	if chosen == nil {
		return nil, w.ask(ctx, installation, project)
	}
	if err := w.checkLanguages(ctx, jobID, "java"); err != nil {
		return nil, err
	}
	files, err = gamecheck.PrepareSDK(ctx, w.tools(), project, sdkgame.Choices{Name: chosen.Name, Title: chosen.Title, Levels: chosen.Levels}, report)
	if _, isMissing := errors.AsType[*sdkbuild.MissingError](err); isMissing {
		return nil, w.ask(ctx, installation, project)
	}
	if files == nil {
		return nil, err
	}
	packed, err := files.Pack()
	if err != nil {
		return nil, err
	}
	return files, w.DB.SetGameFolder(ctx, id, packed)
}

// ask returns errAsking if it succeeds.
func (w *Executor) ask(ctx context.Context, installation contest.Installation, project *sdkgame.Project) error {
	offer := contest.SDKOffer{SDK: string(project.DeclaredSDK)}
	for _, licence := range project.Licences() {
		offer.Licences = append(offer.Licences, licence.Text)
	}
	for _, level := range project.Levels {
		boss, _ := project.Boss(level, sdkgame.Choices{}, w.Languages)
		offer.Levels = append(offer.Levels, contest.SDKLevel{Number: level, Boss: boss.Path})
	}
	// The lower levels are often tutorials, which make no sense as ladders.
	offer.Suggested = contest.SDKChoices{Name: project.Name, Title: project.Title, Levels: project.Levels[len(project.Levels)-1:], SDK: string(project.SDK)}
	if location, err := source.ParseURL(installation.URL); err == nil && location.Path == "" && location.Repository != "" {
		offer.Suggested.Name = sdkgame.NameFrom(location.Repository)
	}
	packed, err := project.Files.Pack()
	if err != nil {
		return err
	}
	if err := w.DB.AskAboutInstallation(ctx, installation.ID, offer, packed); err != nil {
		return fmt.Errorf("ask an admin: %w", err)
	}
	return errAsking
}
