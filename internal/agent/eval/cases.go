// Package eval measures how often the router and models choose the right tools.
package eval

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"assay/internal/catalog"
	"assay/internal/workspace/tools"
	"assay/internal/yamlfile"
)

// A Set is labelled requests about one API.
type Set struct {
	// Catalog is nil if the file lists no endpoints.
	Catalog   *catalog.Catalog
	Scenarios []string
	Cases     []Case
	// Foreign is set for a shipped set that is not in English.
	Foreign bool
}

// A Case is a request with the calls that it should lead to.
type Case struct {
	Kind string
	// Earlier holds the messages that came before it.
	Earlier []string
	Message string
	Want    []tools.Call
}

// The parts of the shipped set, in English and in other languages. The router learns
// from the tuning parts. Neither it nor a prompt is ever adjusted to the others.
const (
	Tuning          = "tuning"
	HeldOut         = "held-out"
	LanguagesTuning = "languages-tuning"
	Languages       = "languages"
)

//go:embed requests
var shipped embed.FS

// Shipped returns a part of the shipped set.
func Shipped(part string) ([]Set, error) {
	names, _ := fs.Glob(shipped, "requests/"+part+"/*.yaml")
	if len(names) == 0 {
		return nil, fmt.Errorf("the requests have no part %q: choose held-out, tuning, languages or languages-tuning", part)
	}
	var sets []Set
	for _, name := range names {
		data, _ := shipped.ReadFile(name)
		f, err := yamlfile.Parse(name, data)
		if err != nil {
			return nil, err
		}
		set, err := Decode(f)
		if err != nil {
			return nil, err
		}
		set.Foreign = part == Languages || part == LanguagesTuning
		sets = append(sets, set)
	}
	return sets, nil
}

// Decode reads a file of requests. The manual describes its form.
func Decode(f *yamlfile.File) (Set, error) {
	var file struct {
		Endpoints []string  `yaml:"endpoints"`
		Scenarios []string  `yaml:"scenarios"`
		Requests  yaml.Node `yaml:"requests"`
	}
	if err := f.Decode(f.Root, &file); err != nil {
		return Set{}, err
	}
	set := Set{Scenarios: file.Scenarios}
	var err error
	if set.Catalog, err = endpoints(file.Endpoints); err != nil {
		return Set{}, f.Errorf(yamlfile.Get(f.Root, "endpoints"), "%v", err)
	}
	if set.Cases, err = cases(f, yamlfile.Get(f.Root, "requests"), "requests"); err == nil && len(set.Cases) == 0 {
		err = fmt.Errorf(`%s has no requests: under "requests", write lines such as "run all tests: run_tests"`, f.Name)
	}
	return set, err
}

// endpoints reads lines of the form "METHOD /path [tag [operationId]]".
func endpoints(lines []string) (*catalog.Catalog, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	c := &catalog.Catalog{}
	for _, line := range lines {
		fields := append(strings.Fields(line), "", "", "", "")
		if !strings.HasPrefix(fields[1], "/") {
			return nil, fmt.Errorf("%q is not of the form METHOD /path, with an optional tag and operation id", line)
		}
		c.Operations = append(c.Operations, &catalog.Operation{Method: strings.ToUpper(fields[0]), Path: fields[1], Tags: strings.Fields(fields[2]), ID: fields[3]})
	}
	return c, nil
}

// cases reads a mapping from messages to calls, or from kinds to such mappings.
func cases(f *yamlfile.File, n *yaml.Node, kind string) ([]Case, error) {
	pairs, err := f.Pairs(n)
	if err != nil {
		return nil, err
	}
	var all []Case
	for _, p := range pairs {
		if p.Value.Kind == yaml.MappingNode {
			group, err := cases(f, p.Value, p.Key.Value)
			if err != nil {
				return nil, err
			}
			all = append(all, group...)
			continue
		}
		want, err := calls(p.Value.Value)
		if err != nil {
			return nil, f.Errorf(p.Value, "%v", err)
		}
		turns := strings.Split(p.Key.Value, " >> ")
		all = append(all, Case{kind, turns[:len(turns)-1], turns[len(turns)-1], want})
	}
	return all, nil
}

// calls reads "none", or calls such as "run_tests(category=schema, endpoint_filter=users); get_results".
func calls(text string) ([]tools.Call, error) {
	if text == "none" {
		return nil, nil
	}
	var all []tools.Call
	label := regexp.MustCompile(`(?:^|, *)(\w+)=`)
	for part := range strings.SplitSeq(text, ";") {
		name, list, _ := strings.Cut(strings.TrimSuffix(strings.TrimSpace(part), ")"), "(")
		tool, err := tools.Find(name)
		if err != nil {
			return nil, fmt.Errorf(`%w (write "none" for no call)`, err)
		}
		call, values := tools.NewCall(name), label.Split(list, -1)
		for i, match := range label.FindAllStringSubmatch(list, -1) {
			call.Arguments[match[1]] = values[i+1]
		}
		if len(values) > 0 && values[0] != "" {
			return nil, fmt.Errorf("write each argument as name=value: %s", tool.Signature())
		}
		if err := tool.Knows(call.Arguments); err != nil {
			return nil, err
		}
		all = append(all, call)
	}
	return all, nil
}
