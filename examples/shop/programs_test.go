//go:build integration

package main

import (
	"testing"

	"assay/internal/testprog"
)

func TestBrowser(t *testing.T) { runExample(t, "browser") }
func TestWebDriver(t *testing.T) {
	runExample(t, "browser", testprog.Environ(testprog.Chromedriver(t))...)
}
func TestMobile(t *testing.T) { runExample(t, "mobile", testprog.Environ(testprog.Appium(t))...) }
func TestSSH(t *testing.T)    { runExample(t, "ssh", testprog.Environ(testprog.SSHD(t))...) }
