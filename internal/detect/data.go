package detect

import (
	"bytes"
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// Files that lie in a bot's folder without being its data. They are taken only if the code mentions them.
var (
	toolFolders = strings.Fields("target build bin obj out dist test tests vendor venv")
	toolFiles   = strings.Fields(`readme license licence copying makefile cmakelists cmakecache dockerfile package package-lock tsconfig
		cargo go pom gradlew gemfile composer requirements pyproject thumbs desktop`)
	toolExtensions = strings.Fields(`.md .rst .pdf .doc .docx .pptx .html .css .png .jpg .jpeg .gif .svg .mp4 .mov .webm .ipynb .log .bak .lock
		.sh .bat .ps1 .cmake .gradle .sln .csproj .fsproj .vbproj .vcxproj .filters .user .iml .s .o .a .obj .pdb .pyc .jar .exe .dll`)
	programMarks = []string{"\x7fELF", "\xca\xfe\xba\xbe", "\xcf\xfa\xed\xfe"}
)

const (
	maxMentionBytes = 200
	maxAliases      = 50
	// A shorter string would be the start of some file's name by chance.
	minPrefixBytes = 4
)

// addData chooses the bot's data files and the folder that it starts in. What the contestant
// included must fit. While there is room there follow the files that a string names, those whose
// path a string begins, and the rest of the bot's folder.
func (s *search) addData(result *Result, g *gathering, included []string) error {
	files := result.Files
	if len(files) == len(s.names) {
		return nil
	}
	for _, name := range included {
		if _, taken := files[name]; !taken && !source.IsSkippedFolder(s.files[name]) {
			s.load(name)
			files[name] = s.files[name]
			result.Data = append(result.Data, name)
		}
	}
	if err := files.Check(); err != nil {
		return err
	}
	mentions := g.mentions()
	dir, mentioned := s.startFolder(g, mentions)
	if dir != path.Dir(g.entry.name) {
		result.Dir = dir
	}
	asked := slices.Concat(g.namedData(), mentioned)
	size, refused := files.Size(), set{}
	for i, name := range slices.Concat(asked, s.restOfFolder(g.entry.name, mentions)) {
		if _, taken := files[name]; taken || refused[name] || source.IsSkippedFolder(s.files[name]) {
			continue
		}
		overLimits := source.CheckTotals(len(files)+1, size+source.SizeOf(s.files[name]))
		if overLimits == nil && i < len(asked) {
			s.load(name)
		}
		content := s.files[name]
		err := cmp.Or(source.CheckData(name, content), overLimits)
		if err == nil {
			files[name], size = content, size+len(content)
			result.Data = append(result.Data, name)
			continue
		}
		refused[name] = true
		if i < len(asked) && len(refused) <= maxCandidates {
			result.Notes = append(result.Notes, locale.Sprintf("%s: the code mentions it, but it is left out: %s", name, problem.From(err).Message))
		}
	}
	slices.Sort(result.Data)
	return nil
}

// quoted returns the strings of a unit that could be paths.
func quoted(u *unit) []string {
	all := slices.Concat(append(u.language.Needs.Data.Captures(u.text), u.views().strings)...)
	all = slices.DeleteFunc(all, func(text string) bool { return text == "" || len(text) > maxMentionBytes })
	for i, text := range all {
		all[i] = strings.ReplaceAll(text, `\\`, `\`)
	}
	return all
}

// namedData returns the files, anywhere, whose whole name is a string in the code.
func (g *gathering) namedData() (names []string) {
	for _, u := range g.units {
		for _, text := range quoted(u) {
			if !strings.Contains(text, ".") {
				continue
			}
			if name := g.find(u.name, asPath(text), nil); name != "" && !g.taken[name] {
				names = append(names, name)
			}
		}
	}
	return names
}

// aliases maps each string that names a kept file only on Windows or a Mac, by its case, its
// accents or its backslashes, to that file.
func (g *gathering) aliases(result *Result) map[string]string {
	var aliases map[string]string
	occupied := slices.AppendSeq(result.Files.Names(), maps.Keys(result.Forwards))
	room := source.MaxSubmissionBytes
	for _, u := range g.units {
		for _, text := range quoted(u) {
			if !strings.Contains(text, ".") || strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text) {
				continue
			}
			name := g.find(u.name, asPath(text), nil)
			content, kept := result.Files[name]
			if !kept || strings.HasSuffix("/"+name, path.Clean("/"+text)) || g.taken[name] && source.Composed(text) == text {
				continue
			}
			alias := path.Join(cmp.Or(result.Dir, path.Dir(g.entry.name)), text)
			if len(aliases) == maxAliases || len(content) > room || !fs.ValidPath(alias) || !isFree(alias, occupied) {
				continue
			}
			if aliases == nil {
				aliases = map[string]string{}
			}
			aliases[alias], occupied, room = name, append(occupied, alias), room-len(content)
		}
	}
	return aliases
}

// mentions returns the code's strings, each once.
func (g *gathering) mentions() []string {
	all := set{}
	for _, u := range g.units {
		for _, text := range quoted(u) {
			all[asPath(text)] = true
		}
	}
	return slices.Sorted(maps.Keys(all))
}

// startFolder returns the folder, at or above the entry point, from which most strings lead to
// data. It also returns the files that they lead to, from there and from the entry point's own.
func (s *search) startFolder(g *gathering, mentions []string) (best string, mentioned []string) {
	var fromEntry []string
	most := -1
	for folder := g.entry.name; folder != "."; {
		folder = path.Dir(folder)
		var found []string
		leads := 0
		for _, text := range mentions {
			names := s.reachedBy(g, folder, text)
			found = append(found, names...)
			if slices.ContainsFunc(names, func(name string) bool { return !s.isCode(name) }) {
				leads++
			}
		}
		if most < 0 {
			fromEntry = found
		}
		if leads > most {
			best, most, mentioned = folder, leads, found
		}
	}
	return best, slices.Concat(mentioned, fromEntry)
}

// reachedBy returns the files that a string could name from a folder, if the program fills in or
// adds the rest: "weights/layer{i}.txt" and "weights" both reach weights/layer0.txt.
func (s *search) reachedBy(g *gathering, folder, text string) (names []string) {
	if cut := strings.IndexAny(text, "{%$*?"); cut >= 0 {
		text = strings.TrimSuffix(text[:cut], "#") // as in Ruby's #{i}
	}
	if strings.Trim(text, "./") == "" {
		return nil
	}
	prefix := path.Join(folder, text)
	_, isFile := s.files[prefix]
	if isFile && !g.taken[prefix] {
		return []string{prefix}
	}
	if strings.HasSuffix(text, "/") || len(text) < minPrefixBytes {
		prefix += "/"
	}
	reached := s.withPrefix(prefix)
	if len(reached) == 0 || !s.spend(8*len(reached)) {
		return nil
	}
	// Only a script can load code by a name that it has computed.
	script := g.entry.language.Syntax.Script
	for _, name := range reached {
		loadable := !s.isCode(name) || script && g.entry.language.IsSource(name)
		if loadable && !g.taken[name] && !isHidden(name[len(prefix):]) && !isReadme(name) && !s.isProgram(name) {
			names = append(names, name)
		}
	}
	return names
}

// restOfFolder returns what could be data in the bot's own folder, the nearest and smallest first.
// That folder is the entry point's, or the one that holds its "src".
func (s *search) restOfFolder(entry string, mentions []string) (names []string) {
	folder := folderOf(entry)
	if at := strings.LastIndex("/"+folder, "/src/"); at >= 0 {
		folder = folder[:at]
	}
	mentionedExtensions := set{}
	for _, text := range mentions {
		mentionedExtensions[strings.ToLower(path.Ext(text))] = true
	}
	for _, name := range s.withPrefix(folder) {
		inner := strings.ToLower(name[len(folder):])
		extension := path.Ext(inner)
		switch {
		case s.isCode(name), s.isProgram(name), isHidden(inner), slices.Contains(toolFiles, stemOf(inner)):
		case slices.Contains(toolExtensions, extension) && !mentionedExtensions[extension]:
		case slices.ContainsFunc(strings.Split(path.Dir(inner), "/"), isToolFolder):
		default:
			names = append(names, name)
		}
	}
	byDistance := byDistanceFrom(entry)
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(byDistance(a, b), cmp.Compare(source.SizeOf(s.files[a]), source.SizeOf(s.files[b])))
	})
	return names
}

func isToolFolder(name string) bool {
	return slices.Contains(toolFolders, name) || strings.HasPrefix(name, "cmake-build")
}

func isHidden(name string) bool { return strings.Contains("/"+name, "/.") }

func (s *search) isCode(name string) bool { return s.languages.isCode(name) }

func (s *search) isProgram(name string) bool {
	return slices.ContainsFunc(programMarks, func(mark string) bool { return bytes.HasPrefix(s.files[name], []byte(mark)) })
}
