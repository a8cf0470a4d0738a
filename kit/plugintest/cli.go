package plugintest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"assay/kit/client"
	"assay/plugin"
)

// CLI checks the registry's cli plugin, whose host must have a POSIX shell.
func CLI(t *testing.T, plugins *plugin.Registry) {
	shell, err := client.OpenShell(t.Context(), plugins)
	ok(t, err)

	t.Run("keeps output, errors and status apart", func(t *testing.T) {
		yields(shell.Script(t.Context(), "echo out; echo err >&2; exit 3", ""))(t, plugin.Output{Stdout: "out\n", Stderr: "err\n", Status: 3})
		yields(shell.Script(t.Context(), "kill -TERM $$", ""))(t, plugin.Output{Status: 128 + 15})
	})
	t.Run("passes arguments as they are", func(t *testing.T) {
		args := []string{"", "two words", "it's", `"$HOME"`, "`echo x`; echo y", "*", "a\nb", `\`, "é", "~", "-n"}
		got, err := shell.Run(t.Context(), "printf", append([]string{"[%s]"}, args...)...)
		yields(got.Stdout, err)(t, "["+strings.Join(args, "][")+"]")
	})
	t.Run("feeds input, read or not", func(t *testing.T) {
		input := strings.Repeat("\x00line\n", 600_000)
		got, err := shell.Script(t.Context(), "cat", input)
		yields(got.Stdout == input, err)(t, true)
		yields(shell.Script(t.Context(), "true", input))(t, plugin.Output{})
	})
	t.Run("stops with the context", func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		_, err := shell.Run(ctx, "sleep", "20")
		fails(t, err, "deadline")
		yields(shell.Run(t.Context(), "true"))(t, plugin.Output{})
	})
	t.Run("runs many commands at once", func(t *testing.T) {
		var wg sync.WaitGroup
		for i := range 30 {
			wg.Go(func() {
				if got, err := shell.Run(t.Context(), "echo", fmt.Sprint(i)); err != nil || got.Stdout != fmt.Sprintln(i) {
					t.Errorf("command %d printed %q with error %v", i, got.Stdout, err)
				}
			})
		}
		wg.Wait()
	})
}
