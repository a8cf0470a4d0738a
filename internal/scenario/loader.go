package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/config"
	"assay/internal/scenario/tree"
	"assay/internal/suggest"
	"assay/internal/yamlfile"
)

// loader finds and reads the files of a suite.
type loader struct {
	suite    *Suite
	grammar  *grammar
	problems *tree.Problems
	// builtin holds the built-in phrases, once a feature has needed them.
	builtin phrasebook
	// parsed holds each YAML file once, and loaded marks those whose scenarios are in the suite.
	parsed map[string]parsedFile
	loaded map[string]bool
	// names and tags are those of all scenarios, selected or not.
	names map[string]bool
	tags  []string
}

type parsedFile struct {
	root *tree.Node
	err  error
}

func newLoader(o Options) *loader {
	if o.Config == nil || o.Author != Owner {
		o.Config = &config.Config{}
	}
	o.Session.Confined = o.Session.Confined || o.Author != Owner
	return &loader{
		suite: &Suite{options: o}, grammar: newGrammar(), problems: &tree.Problems{},
		parsed: map[string]parsedFile{}, loaded: map[string]bool{}, names: map[string]bool{},
	}
}

func isFeature(path string) bool { return strings.EqualFold(filepath.Ext(path), ".feature") }

func isYAML(path string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
}

// path loads a file, or every test in a folder.
func (l *loader) path(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		l.problems.AddError(yamlfile.Position{}, missing(path, err))
	case !info.IsDir():
		l.file(path)
	default:
		// The separator makes the walk enter a folder that is a symbolic link.
		if err := filepath.WalkDir(path+string(filepath.Separator), l.visit(path)); err != nil {
			l.problems.AddError(yamlfile.Position{}, err)
		}
	}
}

func (l *loader) visit(top string) fs.WalkDirFunc {
	return func(path string, entry fs.DirEntry, err error) error {
		if err != nil || filepath.Clean(path) == filepath.Clean(top) {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || isSettings(path):
		case isFeature(path), isYAML(path) && l.mayBeTest(path):
			l.file(path)
		case isYAML(path):
			l.suite.notes = append(l.suite.notes, path+" has no steps, and was passed over")
		}
		return nil
	}
}

func isSettings(path string) bool { return stem(path) == "assay" && isYAML(path) }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// mayBeTest tells tests from a definition or other YAML in their folder. A
// broken file or a mistyped key counts, so that no test is silently left out.
func (l *loader) mayBeTest(path string) bool {
	root, err := l.parse(path)
	if err != nil {
		return true
	}
	return slices.ContainsFunc(slices.Concat(root.Entries(), root.All()), func(entry *tree.Node) bool {
		near := func(key string) bool { return suggest.Distance(entry.Name(), key) <= 1 }
		return slices.ContainsFunc([]string{"steps", "scenarios", "groups", "phrases"}, near) ||
			slices.ContainsFunc(entry.All(), func(item *tree.Node) bool { return item.Get("expect") != nil })
	})
}

// missing words an error about a file, and offers a neighbour with a like name.
func missing(path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	entries, _ := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if hint := suggest.Hint(filepath.Base(path), names); strings.HasPrefix(hint, "did") {
		return fmt.Errorf("there is no file %s; %s", path, hint)
	}
	return fmt.Errorf("there is no file %s", path)
}

func canonical(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

func (l *loader) file(path string) {
	if l.loaded[canonical(path)] {
		return
	}
	l.loaded[canonical(path)] = true
	if isFeature(path) {
		l.feature(path)
	} else if root, err := l.parse(path); err != nil {
		l.problems.AddError(yamlfile.Position{}, err)
	} else {
		l.document(root)
	}
}

func (l *loader) parse(path string) (*tree.Node, error) {
	file, ok := l.parsed[canonical(path)]
	if !ok {
		if text, err := yamlfile.ReadText(path); err != nil {
			file.err = missing(path, err)
		} else {
			file.root, file.err = tree.Parse(path, text)
		}
		l.parsed[canonical(path)] = file
	}
	return file.root, file.err
}

// beside returns the path of the file that n names, relative to the one that n is in.
func (l *loader) beside(n *tree.Node) (path string, ok bool) {
	if l.suite.options.Author != Owner {
		l.problems.Add(n.At, "a stored scenario cannot read files")
		return "", false
	}
	if path = filepath.FromSlash(n.Str()); filepath.IsAbs(path) {
		return path, true
	}
	return filepath.Join(filepath.Dir(n.At.File), path), path != ""
}

// document adds the scenarios of a YAML file.
func (l *loader) document(root *tree.Node) {
	if root.Get("openapi") != nil || root.Get("swagger") != nil {
		l.problems.Add(root.At, "this is a definition, not a scenario: give it with --definition, or test it with assay run")
		return
	}
	lib := &library{}
	l.include(lib, root)
	several := root.Get("scenarios")
	if several == nil {
		if root.Get("steps") != nil || root.Get("name") != nil && l.grammar.file.Knows(root) && lib.empty() {
			l.scenarios(lib, nil, root)
		}
		return
	}
	for _, key := range []string{"steps", "cleanup", "data"} {
		if entry := root.Get(key); entry != nil {
			l.problems.Add(entry.Head(), "beside scenarios, %s belongs in one of them", key)
		}
	}
	l.scenarios(lib, root, several.All()...)
}

// scenarios compiles the scenarios of one file. Shared holds what they inherit.
func (l *loader) scenarios(lib *library, shared *tree.Node, nodes ...*tree.Node) {
	var selected []*Scenario
	for _, n := range nodes {
		c := &compiler{loader: l, Options: &l.suite.options, library: lib, groups: map[groupKey]*group{}}
		if s := c.scenario(shared, n); c.selected {
			selected = append(selected, s)
		}
	}
	if selected != nil {
		l.suite.files = append(l.suite.files, selected)
	}
}

// uniqueName keeps the results of two scenarios with one name apart.
func (l *loader) uniqueName(name, file string) string {
	unique := name
	for i := 1; l.names[unique]; i++ {
		if unique = fmt.Sprintf("%s (%s)", name, filepath.Base(file)); i > 1 {
			unique = fmt.Sprintf("%s (%s, %d)", name, filepath.Base(file), i)
		}
	}
	l.names[unique] = true
	return unique
}

// library is what a file declares and includes, in order. A later entry beats an earlier one.
type library struct {
	files                        []*tree.Node
	vars, users, groups, phrases []*tree.Node
}

func (lib *library) empty() bool { return len(lib.users)+len(lib.groups)+len(lib.phrases) == 0 }

// include adds a file's declarations to lib, after those of the files that it includes.
func (l *loader) include(lib *library, root *tree.Node) {
	if slices.Contains(lib.files, root) {
		return
	}
	lib.files = append(lib.files, root)
	l.grammar.file.Check(root, l.problems)
	for _, name := range root.Get("include").All() {
		if path, ok := l.beside(name); ok {
			l.includeFile(lib, path, name.At)
		}
	}
	l.noteSecrets(root)
	lib.vars = append(lib.vars, root.Get("vars").Entries()...)
	lib.users = append(lib.users, root.Get("users").Entries()...)
	lib.groups = append(lib.groups, root.Get("groups").Entries()...)
	lib.phrases = append(lib.phrases, root.Get("phrases").Entries()...)
}

func (l *loader) includeFile(lib *library, path string, at yamlfile.Position) {
	if root, err := l.parse(path); err != nil {
		l.problems.AddError(at, err)
	} else {
		l.include(lib, root)
	}
}

// latest returns the last of the entries that has a name, and all the names.
func latest(entries []*tree.Node, name string) (found *tree.Node, names []string) {
	for _, entry := range entries {
		if names = append(names, entry.Name()); entry.Name() == name {
			found = entry
		}
	}
	return found, names
}
