package nethttp_test

import (
	"testing"

	"assay/internal/driver/nethttp"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.REST(t, plugintest.Registry(t, nil, nethttp.Plugin()))
}
