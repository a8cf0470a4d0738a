//go:build integration

package main

import (
	"testing"

	"assay/internal/testprog"
)

func TestBrowser(t *testing.T)   { runExample(t, "browser") }
func TestWebDriver(t *testing.T) { runExample(t, "browser", testprog.Chromedriver(t).Environ()...) }
func TestMobile(t *testing.T)    { runExample(t, "mobile", testprog.Appium(t).Environ()...) }
func TestSSH(t *testing.T)       { runExample(t, "ssh", testprog.SSHD(t).Environ()...) }
