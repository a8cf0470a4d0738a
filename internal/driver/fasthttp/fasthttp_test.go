package fasthttp_test

import (
	"testing"

	"assay/internal/driver/fasthttp"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.REST(t, plugintest.Registry(t, nil, fasthttp.Plugin()))
}
