package cli

import (
	"github.com/spf13/cobra"

	"assay/internal/ingest"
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

func (f *definitionFlags) options() ingest.Options {
	files := func(names []string) (sources []ingest.Source) {
		for _, name := range names {
			sources = append(sources, ingest.File(name))
		}
		return sources
	}
	return ingest.Options{Env: files(f.env), Examples: files(f.examples), Refs: f.refs, Origin: f.origin}
}
