//go:build integration

package cli_test

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMCPWithTheOfficialPythonClient(t *testing.T) {
	python := os.Getenv("TEST_MCP_PYTHON")
	if python == "" {
		t.Fatal("TEST_MCP_PYTHON is not set (.ci/programs/mcp.sh does that)")
	}
	params := scriptParams("testdata/mcp")
	setup := params.Setup
	params.Setup = func(env *testscript.Env) error {
		env.Setenv("PYTHON", python)
		return setup(env)
	}
	testscript.Run(t, params)
}
