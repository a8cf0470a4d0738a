package websocket_test

import (
	"testing"

	"assay/internal/driver/websocket"
	"assay/kit/plugintest"
)

func TestConformance(t *testing.T) {
	plugintest.WS(t, plugintest.Registry(t, nil, websocket.Plugin()))
}
