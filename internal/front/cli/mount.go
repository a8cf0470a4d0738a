package cli

import (
	"assay/internal/front/httpapi"
	"assay/internal/front/mcp"
	"assay/internal/front/web"
)

// mount adds the other fronts to the server: the chat route, /mcp and the page.
// unmount is called once the server has stopped.
func (a *app) mount(server *httpapi.Server) (unmount func(), err error) {
	agent := a.agent()
	server.AddChat(agent)
	server.Mux.Handle("/mcp", mcp.Handler(a.mcpOptions(agent)))
	return func() {}, web.Mount(server, a.ws, agent, a.log)
}
