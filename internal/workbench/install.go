package workbench

import (
	"context"
	"fmt"
	"os"

	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/sandbox"
)

// Install installs each named language that is missing or lacks libraries, or with again, each of them.
func Install(ctx context.Context, console *terminal.Console, folders Folders, names []string, again bool) error {
	languages, builder, err := folders.open(sandbox.Unsafe()) // only probes are run, which need no isolation
	if err != nil {
		return err
	}
	chosen, err := findAll(languages, names)
	if err != nil {
		return err
	}
	for _, language := range chosen {
		condition := builder.Condition(language)
		if again || condition.Version == "" || condition.Lacks != "" {
			console.Printf("Installing %s.", language.Title)
			if err := language.Install(ctx, os.Stderr); err != nil {
				return err
			}
			condition = builder.Condition(language)
		}
		switch {
		case condition.Version == "":
			return fmt.Errorf("%s is still not usable: this system's version of it may be too old", language.Title)
		case condition.Lacks != "":
			return fmt.Errorf("%s still lacks %s", language.Title, condition.Lacks)
		}
		console.Printf("%s is installed: %s", language.Title, condition.Version)
	}
	return console.Err()
}
