// Package payments_test shows written tests in Go.
package payments_test

import (
	"testing"

	"assay/internal/sample"
	"assay/kit"
)

func TestARefundCannotExceedItsPayment(t *testing.T) {
	// Without WithHandler, the target is the one in assay.yaml or ASSAY_URL.
	api := kit.New(t, kit.WithHandler(sample.New(""))).REST()

	var payment struct{ ID string }
	api.Post("/payments", kit.JSON(map[string]any{"amount": 10, "currency": "EUR"})).Expect(201).Decode(&payment)
	id := kit.Param("id", payment.ID)
	t.Cleanup(func() { api.Delete("/payments/{id}", id).Expect(204) })

	api.Post("/payments/{id}/refunds", id, kit.JSON(map[string]any{"amount": 10.01})).Expect(409)
	api.Post("/payments/{id}/refunds", id, kit.JSON(map[string]any{"amount": 10})).Expect(201)
}
