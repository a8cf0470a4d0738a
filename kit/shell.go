package kit

import "assay/kit/client"

// Output is what a command printed, and how it ended.
type Output = client.Output

// A Shell runs commands on the host that the cli plugin is set to. A status
// other than 0 does not fail the test.
type Shell struct {
	k     *Kit
	shell *client.Shell
}

// Shell connects to the host.
func (k *Kit) Shell() *Shell {
	k.t.Helper()
	return &Shell{k, checked(client.OpenShell(k.ctx(), k.plugins))(k)}
}

// Run runs a program. Each argument reaches it as it is, whatever it holds.
func (s *Shell) Run(program string, args ...string) Output {
	s.k.t.Helper()
	return checked(s.shell.Run(s.k.ctx(), program, args...))(s.k)
}

// Script hands a line to the host's shell, pipes and all, with stdin as its
// input. Put any value in it through [client.Quote].
func (s *Shell) Script(line, stdin string) Output {
	s.k.t.Helper()
	return checked(s.shell.Script(s.k.ctx(), line, stdin))(s.k)
}
