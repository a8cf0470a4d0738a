package cli_test

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"assay"
	"assay/internal/report"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"assay": func() { os.Exit(assay.Main(os.Args[1:])) },
	})
}

// TestScripts runs testdata/script/*.txtar, each with an empty data folder and no model.
func TestScripts(t *testing.T) { testscript.Run(t, scriptParams("testdata/script")) }

// scriptParams returns the harness, for tests that add commands of their own.
func scriptParams(dir string) testscript.Params {
	return testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ASSAY_HOME", filepath.Join(env.WorkDir, ".assay"))
			env.Setenv("ASSAY_LLM_PROVIDER", "none")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":    cmdStatus,
			"freeaddr":  cmdFreeAddr,
			"waitfor":   cmdWaitFor,
			"findingid": cmdFindingID,
			"expand":    cmdExpand,
		},
	}
}

// cmdStatus is "status N PROGRAM ARG...": exec, expecting the exit status N.
func cmdStatus(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// cmdFreeAddr is "freeaddr VAR": it sets VAR to a loopback address that nothing listens on.
func cmdFreeAddr(ts *testscript.TestScript, _ bool, args []string) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	ts.Setenv(args[0], l.Addr().String())
	ts.Check(l.Close())
}

// cmdWaitFor is "waitfor ADDR": it waits until something listens there.
func cmdWaitFor(ts *testscript.TestScript, _ bool, args []string) {
	for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("tcp", args[0]); err == nil {
			ts.Check(conn.Close())
			return
		}
	}
	ts.Fatalf("nothing listens on %s", args[0])
}

// cmdFindingID is "findingid VAR REPORT": it sets VAR to the id of the report's first finding.
func cmdFindingID(ts *testscript.TestScript, _ bool, args []string) {
	run, err := report.ReadJSON(ts.MkAbs(args[1]))
	ts.Check(err)
	ts.Setenv(args[0], run.Findings[0].ID)
}

// cmdExpand is "expand FILE": it fills in the file's $VARIABLES.
func cmdExpand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}
