package ingest

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"assay/internal/ingest/openapi"
	"assay/internal/ingest/tree"
)

// disk reads the files that a definition refers to. Values in them are sent to
// the API, so a definition must not be able to name just any file.
type disk struct {
	// folder holds the definition; shown is how the user wrote it.
	folder, shown string
	// allowed are the further folders that the user named.
	allowed []string
}

func (d *disk) open(uri *url.URL) (name string, data []byte, err error) {
	file := filePath(uri)
	name = file
	if relative, err := filepath.Rel(d.folder, file); err == nil {
		name = filepath.Join(d.shown, relative)
	}
	if uri.Host != "" {
		return name, nil, errors.New("a reference cannot name a file on another machine")
	}
	target := followLinks(file)
	outside := fmt.Errorf("it is outside the definition's folder: pass --refs %s to allow it", filepath.Dir(target))
	if d.folder == "" {
		outside = fmt.Errorf("it is read only if you pass --refs %s", filepath.Dir(target))
	}
	permitted := within(d.folder, target) || slices.ContainsFunc(d.allowed, func(folder string) bool { return within(folder, target) })
	if !permitted && !d.beside(target) {
		return name, nil, outside
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return name, nil, errors.New("it is not an ordinary file")
	}
	if data, err = readFile(target); err != nil || permitted || isDefinitionPart(data) {
		return name, data, err
	}
	return name, nil, outside
}

// beside reports whether a file is JSON or YAML in a visible folder next to the
// definition's, as in the common layout of spec/ and models/. That holds for a
// project's folder, not for one that gathers unrelated things.
func (d *disk) beside(file string) bool {
	if d.folder == "" || !isDocumentName(file) {
		return false
	}
	parent := filepath.Dir(followLinks(d.folder))
	home, _ := os.UserHomeDir()
	for _, crowded := range []string{home, filepath.Dir(home), os.TempDir(), filepath.Dir(parent)} {
		if parent == followLinks(crowded) {
			return false
		}
	}
	relative, err := filepath.Rel(parent, file)
	steps := strings.Split(filepath.ToSlash(relative), "/")
	return err == nil && len(steps) > 1 && !slices.ContainsFunc(steps, func(step string) bool { return strings.HasPrefix(step, ".") })
}

func isDocumentName(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(name)))
}

func isDefinitionPart(data []byte) bool {
	text, err := tree.Text(data)
	if err != nil {
		return false
	}
	root, err := tree.Parse(text)
	return err == nil && openapi.RecognisePart(root)
}

// within reports whether a file, with its links followed, lies under a folder.
func within(folder, target string) bool {
	if folder == "" {
		return false
	}
	relative, err := filepath.Rel(followLinks(folder), target)
	return err == nil && filepath.IsLocal(relative)
}

// followLinks makes a path absolute and resolves as much of it as exists.
func followLinks(name string) string {
	name, _ = filepath.Abs(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(followLinks(parent), filepath.Base(name))
	}
	return name
}

func fileURI(absolute string) *url.URL {
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/")}
}

func filePath(uri *url.URL) string {
	name := filepath.FromSlash(uri.Path)
	if drive := strings.TrimPrefix(name, `\`); filepath.VolumeName(drive) != "" {
		return drive
	}
	return name
}
