package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"assay/internal/ingest"
	"assay/internal/workspace"
)

// definitionFlags are what goes with a definition, in each command that reads one.
type definitionFlags struct {
	env, examples, refs []string
	origin              string
}

func addDefinitionFlags(cmd *cobra.Command) *definitionFlags {
	f, flags := &definitionFlags{}, cmd.Flags()
	flags.StringArrayVar(&f.env, "env", nil, "Postman environment `FILE`; repeatable")
	flags.StringArrayVar(&f.examples, "examples", nil, "collection, recording or cURL `FILE` with known-good values; repeatable")
	flags.StringArrayVar(&f.refs, "refs", nil, "a further folder or origin (`PLACE`) that the definition may refer to; repeatable")
	flags.StringVar(&f.origin, "origin", "", "which `ORIGIN` in a collection or recording is the API (default: the likeliest)")
	return f
}

// test starts a test from the definition that an argument names, or from the project's if it is empty.
func (f *definitionFlags) test(arg string, stdin io.Reader) (t workspace.Test, err error) {
	if arg == "" {
		if len(f.env)+len(f.examples)+len(f.refs) > 0 || f.origin != "" {
			err = errors.New("--env, --examples, --refs and --origin add to a definition: name one, or pass them to `assay projects update DEFINITION`")
		}
		return t, err
	}
	files := func(names []string) (sources []ingest.Source) {
		for _, name := range names {
			sources = append(sources, ingest.File(name))
		}
		return sources
	}
	t.Source, t.Ingest = ingest.Locate(arg, stdin), ingest.Options{Env: files(f.env), Examples: files(f.examples), Refs: f.refs, Origin: f.origin}
	if strings.Contains(arg, "://") {
		t.Address = arg
	}
	return t, nil
}
