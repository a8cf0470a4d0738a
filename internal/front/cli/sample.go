package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"assay/internal/sample"
)

func (a *app) sampleCommand() *cobra.Command {
	var listen, token string
	cmd := &cobra.Command{
		Use:   "sample",
		Short: "Serve a sample payments API with two bugs to find",
		Long: `Serve a small payments API to try Assay on, until interrupted. Its definition is
at /openapi.json, and /health answers without a token. It has two bugs: POST /payments
accepts a body without currency, and GET /payments/{paymentId} returns paymentId as an integer.`,
		Example: "  assay sample --listen 127.0.0.1:8080 --token let-me-in",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			server, err := sample.Start(listen, token)
			if err != nil {
				return fmt.Errorf("cannot serve the sample API: %w; choose an address with --listen HOST:PORT", err)
			}
			defer server.Close()
			flags := ""
			if token != "" {
				flags = " --token TOKEN"
			}
			fmt.Fprintf(a.Out, "The sample payments API is at %s\nTest it with: assay run %[1]s/openapi.json%s\n", server.URL, flags)
			<-cmd.Context().Done()
			return nil
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "127.0.0.1:8080", "`address` to serve on; port 0 picks a free one")
	cmd.Flags().StringVar(&token, "token", "", "bearer `token` that every operation needs")
	return cmd
}
