//go:build integration

package cdp_test

import (
	"testing"

	"assay/internal/driver/cdp"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.Web(t, plugintest.Registry(t, nil, cdp.Plugin()))
}
