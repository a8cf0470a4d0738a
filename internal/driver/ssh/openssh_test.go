//go:build integration

package ssh_test

import (
	"testing"

	"assay/internal/driver/ssh"
	"assay/internal/testprog"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.CLI(t, plugintest.Registry(t, testprog.SSHD(t), ssh.Plugin()))
}
