//go:build integration

package webdriver_test

import (
	"testing"

	"assay/internal/driver/webdriver"
	"assay/internal/testprog"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.Web(t, plugintest.Registry(t, testprog.Chromedriver(t), webdriver.Plugin()))
}
