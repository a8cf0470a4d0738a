//go:build integration

package appium_test

import (
	"testing"

	"assay/internal/driver/appium"
	"assay/internal/testprog"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.Mobile(t, plugintest.Registry(t, testprog.Appium(t), appium.Plugin()), nil)
}
