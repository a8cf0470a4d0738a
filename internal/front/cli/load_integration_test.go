//go:build integration

package cli_test

import (
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"assay/internal/testprog"
)

// runWith runs a folder of scripts with more variables.
func runWith(t *testing.T, dir string, variables map[string]string) {
	params := scriptParams(dir)
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		for name, value := range variables {
			env.Setenv(name, value)
		}
		return setup(env)
	}
	params.Cmds["until"] = cmdUntil
	testscript.Run(t, params)
}

// cmdUntil is "until PATTERN PROGRAM ARG...": it repeats the program until it succeeds with such output.
func cmdUntil(ts *testscript.TestScript, _ bool, args []string) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
		if ts.Exec(args[1], args[2:]...) == nil && regexp.MustCompile("(?m)"+args[0]).MatchString(ts.ReadFile("stdout")) {
			return
		}
	}
	ts.Fatalf("the output never matched %s", args[0])
}

func TestChaosOnACluster(t *testing.T) {
	t.Parallel()
	here, _ := os.Getwd()
	runWith(t, "testdata/cluster", map[string]string{
		"KUBECONFIG": testprog.Kubernetes(t), "PROMETHEUS": testprog.Prometheus(t),
		"SHOP": here + "/testdata/cluster/shop.yaml", "EXAMPLES": here + "/../../../examples",
	})
}

func TestLoadAcrossWorkers(t *testing.T) {
	t.Parallel()
	runWith(t, "testdata/workers", map[string]string{"ASSAY_DATABASE_URL": testprog.Postgres(t)(t), "ASSAY_SECRET_KEY": "a key that only this test uses, of some length"})
}
