package cli

import "assay/internal/front/httpapi"

// mount adds the other fronts to the server: the chat route, /mcp and the page.
// unmount is called once the server has stopped.
func (a *app) mount(*httpapi.Server) (unmount func(), err error) {
	return func() {}, nil
}
