package client

import (
	"context"
	"errors"
	"strings"

	"assay/plugin"
)

// Output is what a command printed, and how it ended.
type Output = plugin.Output

// A Shell runs commands on the host that the cli plugin is set to. A status
// other than 0 is no error. It is safe for concurrent use.
type Shell struct {
	driver plugin.CLIDriver
}

// OpenShell connects through the registry's cli plugin. The connection ends with the registry.
func OpenShell(ctx context.Context, plugins *plugin.Registry) (*Shell, error) {
	driver, err := plugin.Get(ctx, plugins, plugin.CLI)
	if err != nil {
		return nil, err
	}
	return &Shell{driver}, nil
}

// Run runs a program. Each argument reaches it as it is, whatever it holds.
func (s *Shell) Run(ctx context.Context, program string, args ...string) (Output, error) {
	return s.Script(ctx, Quote(append([]string{program}, args...)...), "")
}

// Script hands a line to the host's shell, pipes and all, with stdin as its
// input. Put any value in it through [Quote].
func (s *Shell) Script(ctx context.Context, line, stdin string) (Output, error) {
	if strings.ContainsRune(line, 0) {
		return Output{}, errors.New("a command cannot hold a NUL byte: send that as its input")
	}
	return s.driver.Run(ctx, line, stdin)
}

// Quote joins words so that a POSIX shell reads each one as it is. Even a plain
// word is quoted, so that none can be a keyword, an alias or an assignment.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
