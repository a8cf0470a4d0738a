package ingest

import (
	"fmt"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/ingest/openapi"
	"assay/internal/ingest/tree"
	"assay/internal/schema"
)

// ending weighs the signs that a YAML definition was cut off. Unlike JSON it then
// still parses, and would pass for a smaller API.
type ending struct {
	root *schema.Node
	// midLine is set if no line break ends the text, as with most cuts and some editors.
	midLine bool
	// trail leads from a section, such as "paths", to the last value.
	trail []*schema.Node
	// referred holds the pointers of the references within the file, and tagged the tags in use.
	referred, tagged map[string]bool
}

// cutShort returns an error if a definition is surely cut off, and a warning if it may be.
func cutShort(f file, root *schema.Node) (warning string, err error) {
	if tree.IsJSON(f.Text) {
		return "", nil
	}
	e := ending{root: root, midLine: !strings.HasSuffix(f.Text, "\n"), referred: map[string]bool{}, tagged: map[string]bool{}}
	for n := root; len(n.Children) > 0; e.trail = append(e.trail, n) {
		n = &n.Children[len(n.Children)-1]
	}
	e.gather(root)
	if section := e.lostSection(); section != "" {
		return "", fmt.Errorf("it ends before the %q that it refers to, so the file is cut short: save or download it again", section)
	}
	if sign := e.looseEnd(); sign != "" {
		return fmt.Sprintf("%s:%d: the file may be cut short, since %s: check that no operation is missing", f.Name, e.last().Line, sign), nil
	}
	return "", nil
}

func (e *ending) last() *schema.Node { return e.trail[len(e.trail)-1] }

func (e *ending) gather(n *schema.Node) {
	for member := range n.All {
		if pointer, local := strings.CutPrefix(member.Text, "#/"); local && member.Key == "$ref" {
			e.referred[pointer] = true
		}
		if member.Key == "tags" {
			for tag := range member.All {
				e.tagged[tag.Text] = true
			}
		}
		e.gather(member)
	}
}

// lostSection names a section that references lead to in vain, because it is
// missing or is the one that stops in the middle of a line.
func (e *ending) lostSection() string {
	const many = 5 // fewer are slips, and cost only the operations that have them
	for _, section := range []string{"components", "definitions", "parameters", "responses"} {
		missing := e.root.Get(section) == nil
		if !missing && (!e.midLine || e.trail[0].Key != section) {
			continue
		}
		lost := 0
		for pointer := range e.referred {
			if strings.HasPrefix(pointer, section+"/") && e.root.At("/"+catalog.Unescape(pointer)) == nil {
				lost++
			}
		}
		// A definition that has its other sections has only used the wrong name for one.
		misnamed := missing && e.trail[0].Key != "paths" && (e.root.Get("components") != nil || section == "components" && e.root.Get("definitions") != nil)
		if !misnamed && (lost >= many || lost > 0 && missing && e.midLine) {
			return section
		}
	}
	return ""
}

// looseEnd says what is unfinished about a file that ends before or among its paths.
func (e *ending) looseEnd() string {
	if !e.root.Get("paths").Is(schema.Object) && e.root.Get("webhooks") == nil {
		return "it has no paths"
	}
	if len(e.trail) < 2 || e.trail[0].Key != "paths" {
		return ""
	}
	switch last := e.last(); {
	case last.Is(schema.Null) && !slices.Contains([]string{"example", "default", "value"}, last.Key), len(e.trail) <= 5 && last.Is(schema.String) && e.wantsMembers():
		return "its last entry is unfinished"
	case e.lacksResponses():
		return `its last operation, unlike the first, has no "responses"`
	case e.midLine:
		return e.unused()
	}
	return ""
}

// wantsMembers reports whether the last value stands for a path, an operation or an
// answer. Half of a key reads as text.
func (e *ending) wantsMembers() bool {
	n := len(e.trail)
	return n == 2 || n == 3 && openapi.IsMethod(e.trail[2].Key) || n > 3 && e.trail[3].Key == "responses"
}

func (e *ending) lacksResponses() bool {
	operations := func(path *schema.Node) []schema.Node {
		return slices.DeleteFunc(slices.Clone(path.Children), func(member schema.Node) bool { return !openapi.IsMethod(member.Key) })
	}
	first, last := operations(&e.trail[0].Children[0]), operations(e.trail[1])
	if len(first) == 0 || first[0].Get("responses") == nil || e.trail[1].Get("$ref") != nil || !strings.HasPrefix(e.trail[1].Key, "/") {
		return false
	}
	return len(last) == 0 || last[len(last)-1].Get("responses") == nil && last[len(last)-1].Get("$ref") == nil
}

// unused names a tag or schema that was declared for operations that never came.
func (e *ending) unused() string {
	for tag := range e.root.Get("tags").All {
		if name := tag.Get("name").String(); !e.tagged[name] {
			return fmt.Sprintf("it stops in the middle of a line and nothing has the tag %q", name)
		}
	}
	for _, section := range []string{"components/schemas/", "definitions/"} {
		for declared := range e.root.At("/" + strings.TrimSuffix(section, "/")).All {
			if !e.referred[section+catalog.PointerToken(declared.Key)] {
				return fmt.Sprintf("it stops in the middle of a line and nothing refers to the schema %q", declared.Key)
			}
		}
	}
	return ""
}
