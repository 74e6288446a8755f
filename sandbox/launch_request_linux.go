package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// These are launcher.c's limits on a request.
const (
	requestBytes  = 64 << 10
	mostOwnMounts = 16
	mostArguments = 1024
)

// sharedView is the part of a bot's view that others of its language have too, and that a launcher builds once.
type sharedView struct {
	// program has the shared mounts.
	program Program
	// places are the empty folders where each bot's own mounts go.
	places []string
	// key differs between any two views that do.
	key string
}

// splitView divides what a bot sees into the shared view and its own mounts.
func (c *cell) splitView() (view sharedView, own []Mount, err error) {
	switch {
	case c.box.launchers == nil:
		return view, nil, errors.New("there are no launchers")
	case !c.hasStandInProc():
		return view, nil, errors.New("a launcher gives no real /proc")
	}
	view.program = Program{Args: []string{c.executable()}, Static: c.program.Static}
	own = []Mount{{Host: filepath.Join(c.hostFolder, pipesFolder), Inside: streamsFolder}}
	for i, mount := range c.program.Mounts {
		switch {
		case mount.Writable || within(mount.Inside, scratchFolder) || within(scratchFolder, mount.Inside):
			return view, nil, fmt.Errorf("a launcher cannot show %s", mount.Inside)
		case len(own) < mostOwnMounts && c.standsAlone(i):
			own = append(own, mount)
		default:
			view.program.Mounts = append(view.program.Mounts, mount)
		}
	}
	for _, mount := range own {
		view.places = append(view.places, mount.Inside)
	}
	key := slices.Concat(view.program.Args, view.places, c.box.mountArgs(view.program))
	// A launcher would go on showing a toolchain, or the loader's cache, that has since been replaced.
	for _, mount := range slices.Concat(c.box.system.mounts, view.program.Mounts) {
		identity, _, err := identify(mount.Host)
		if err != nil {
			return view, nil, err
		}
		key = append(key, identity...)
	}
	view.key = strings.Join(key, "\x00")
	return view, own, nil
}

// standsAlone reports whether a mount is a folder that is no toolchain's, and that needs nothing mounted round it or in it.
func (c *cell) standsAlone(index int) bool {
	mount := c.program.Mounts[index]
	others := slices.Concat(c.box.system.mounts, c.program.Mounts[:index], c.program.Mounts[index+1:])
	nested := slices.ContainsFunc(others, func(other Mount) bool {
		return within(other.Inside, mount.Inside) || within(mount.Inside, other.Inside)
	})
	if nested || mount.Host == mount.Inside || c.box.hidesPartOf(mount.Host) {
		return false
	}
	_, isFolder, err := identify(mount.Host)
	return err == nil && isFolder
}

// identify returns a file's device and inode.
func identify(path string) (identity []string, isFolder bool, err error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); err != nil {
		return nil, false, fmt.Errorf("mount %s: %w", path, err)
	}
	return []string{strconv.FormatUint(stat.Dev, 10), strconv.FormatUint(stat.Ino, 10)}, stat.Mode&unix.S_IFMT == unix.S_IFDIR, nil
}

// launchRequest returns the words that launcher.c reads, in its order.
func (c *cell) launchRequest(own []Mount) ([]byte, error) {
	p := c.program
	var words []string
	add := func(more ...string) { words = append(words, more...) }
	count := func(n int) { add(strconv.Itoa(n)) }

	count(len(p.Args))
	add(p.Args...)
	count(len(own))
	for _, mount := range own {
		identity, _, err := identify(mount.Host)
		if err != nil {
			return nil, err
		}
		add(hostInside+mount.Host, mount.Inside)
		add(identity...)
	}
	count(c.user)
	add("mode=0755,size=" + strconv.FormatInt(c.limits.ScratchBytes, 10))
	folders := slices.Sorted(maps.Keys(c.copiedFolders))
	count(len(folders))
	add(folders...)
	count(len(p.Copy.Files))
	for _, name := range p.Copy.Files {
		add(filepath.Join(p.Copy.Original, name), filepath.Join(p.Copy.Path, name))
	}
	count(len(p.Copy.Links))
	for _, link := range p.Copy.Links {
		add(link.Target, filepath.Join(p.Copy.Path, link.Name))
	}
	folder := cmp.Or(p.Dir, scratchFolder)
	add(folder)
	environment := lastSettings(append(slices.Clone(p.Env), "PWD="+folder))
	count(len(environment))
	add(environment...)

	request := strings.Join(words, "\x00") + "\x00"
	if len(request) > requestBytes || max(len(p.Args), len(environment)) > mostArguments || strings.Count(request, "\x00") != len(words) {
		return nil, errors.New("the program does not fit in a launcher's request")
	}
	return []byte(request), nil
}

// lastSettings keeps the last value of each variable in its first place, as bubblewrap does.
func lastSettings(environment []string) []string {
	var kept []string
	places := map[string]int{}
	for _, variable := range environment {
		name, value, _ := strings.Cut(variable, "=")
		if _, found := places[name]; !found {
			places[name] = len(kept)
			kept = append(kept, "")
		}
		kept[places[name]] = name + "=" + value
	}
	return kept
}
