package toolchain

import (
	"slices"

	"github.com/botarena/botarena/internal/source"
)

// Standard returns the languages that are not optional: those that the worker's image has.
func (l *Languages) Standard() *Languages {
	return &Languages{all: slices.DeleteFunc(l.All(), func(language *Language) bool { return language.Optional })}
}

// giveWay drops each built-in definition that yields, if the organiser has a whole one of the same
// name. Laid over the built-in one, theirs would inherit scripts that are meant for another compiler.
func (d definitions) giveWay() {
	for name, layers := range d {
		if len(layers) < 2 {
			continue
		}
		// A faulty definition is reported when it is loaded.
		builtIn, err := readAlone(layers[0])
		if err != nil || !builtIn.Yields {
			continue
		}
		own, err := readAlone(layers[1])
		if err == nil && (own.Extends != "" || own.isWhole()) {
			d[name] = layers[1:]
		}
	}
}

// readAlone reads one folder, without the definition that it extends or overrides.
func readAlone(folder source.Files) (*Language, error) {
	language := &Language{}
	return language, language.apply([]source.Files{folder})
}

func (l *Language) isWhole() bool {
	return l.Title != "" && len(l.Extensions) > 0 && l.Probe != "" && l.Build != "" && len(l.Run) > 0
}

// withdrawRivals drops each built-in language that yields, if the organiser has defined one for
// the same files under another name.
func (l *Languages) withdrawRivals() {
	all := l.All()
	l.all = slices.DeleteFunc(l.all, func(builtIn *Language) bool {
		return builtIn.Yields && slices.ContainsFunc(all, func(own *Language) bool {
			return !own.Yields && slices.Contains(own.Extensions, builtIn.Extensions[0])
		})
	})
}
