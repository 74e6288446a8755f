package toolchain

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/sandbox"
)

// A bot runs in a throw-away copy of what its build left, in which ownFolder holds its own files.
const (
	ownFolder = "submission"
	copyDir   = "/tmp/bot"
	// A larger file outside ownFolder is the program itself. It is linked, as a copy would slow each match.
	maxCopiedProgramBytes = 64 << 10
	// The copy's paths are arguments of one command, for which the kernel has 2 MiB.
	maxCopyPathBytes = 256 << 10
)

// addOwnFolder puts the plan's data files among what was built. It returns the folder there in which the
// bot starts, which is empty for the top.
func addOwnFolder(built source.Files, plan *Plan) (dir string) {
	if _, taken := built[ownFolder]; taken {
		return ""
	}
	for _, name := range plan.Data {
		// A build may have put its own version there.
		if own := path.Join(ownFolder, name); built[own] == nil {
			built[own] = plan.Files[name]
		}
	}
	// A definition that copies the sources to the top of $OUT, or that never says ${BOT}, starts there.
	_, hasSourcesAtTop := built[plan.Entry]
	saysBot := slices.ContainsFunc(plan.language.Run, func(arg string) bool { return strings.Contains(arg, "${BOT}") })
	hasOwnFolder := slices.ContainsFunc(built.Names(), func(name string) bool { return strings.HasPrefix(name, ownFolder+"/") })
	if hasSourcesAtTop || !saysBot || !hasOwnFolder {
		return ""
	}
	return path.Join(ownFolder, plan.Dir)
}

// planCopy says how an unpacked artifact is copied for a match. whole is false if the program has so many
// files that only ownFolder is copied, and the Copy is zero if even that is too much.
func planCopy(unpacked string) (copied sandbox.Copy, whole bool, err error) {
	own := sandbox.Copy{Original: botDir, Path: copyDir}
	program := own
	err = fs.WalkDir(os.DirFS(unpacked), ".", func(name string, entry fs.DirEntry, err error) error {
		switch isOwn := strings.HasPrefix(name+"/", ownFolder+"/"); {
		case err != nil || name == "." || isOwn && entry.IsDir():
			return err
		case isOwn:
			own.Files = append(own.Files, name)
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if !entry.IsDir() && info.Size() <= maxCopiedProgramBytes {
			program.Files = append(program.Files, name)
			return nil
		}
		program.Links = append(program.Links, sandbox.Link{Name: name, Target: path.Join(botDir, name)})
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return sandbox.Copy{}, false, fmt.Errorf("list a bot's files: %w", err)
	}
	program.Files = append(program.Files, own.Files...)
	switch {
	case fits(program):
		return program, true, nil
	case fits(own):
		return own, false, nil
	default:
		return sandbox.Copy{}, false, nil
	}
}

func fits(copied sandbox.Copy) bool {
	pathBytes := 0
	for _, name := range copied.Files {
		pathBytes += len(name)
	}
	for _, link := range copied.Links {
		pathBytes += len(link.Name) + len(link.Target)
	}
	return len(copied.Files)+len(copied.Links) <= sandbox.MaxCopyEntries && pathBytes <= maxCopyPathBytes
}
