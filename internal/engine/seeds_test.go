//go:build integration

package engine_test

import (
	"fmt"
	"testing"

	"assay/internal/testapi"
)

func TestTwentySeeds(t *testing.T) {
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			gradeSeed(t, seed, nil)
			if seed%10 == 9 {
				gradeSeed(t, seed, testapi.Bugs())
			}
		})
	}
}
