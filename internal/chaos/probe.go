package chaos

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"assay/plugin"
)

// CountPods counts the Kubernetes pods that a selector matches. An empty namespace is that of the context.
func CountPods(ctx context.Context, plugins *plugin.Registry, namespace, selector string) (ready, total int, err error) {
	injector, err := plugin.GetNamed(ctx, plugins, plugin.Chaos, "kubernetes")
	counter, ok := injector.(plugin.PodCounter)
	if !ok {
		return 0, 0, cmp.Or(err, errors.New("this kubernetes plugin cannot count pods"))
	}
	return counter.CountPods(ctx, namespace, selector)
}

// QueryURL is where a Prometheus server answers an instant query.
func QueryURL(server, query string) string {
	return strings.TrimRight(server, "/") + "/api/v1/query?query=" + url.QueryEscape(query)
}

// QueryValues reads the answer of Prometheus to an instant query: the value of
// each series. It leaves out NaN, as in 0/0, which no comparison could judge.
func QueryValues(status int, body []byte) ([]float64, error) {
	var answer struct {
		Status, Error string
		Data          struct {
			ResultType string
			Result     json.RawMessage
		}
	}
	if err := json.Unmarshal(body, &answer); err != nil || answer.Status != "success" && answer.Status != "error" {
		return nil, fmt.Errorf("the answer, with status %d, is not one of Prometheus; check its URL and credentials", status)
	}
	// A value is its time, and the number as text.
	var series []struct{ Value [2]any }
	var err error
	switch answer.Data.ResultType {
	case "vector":
		err = json.Unmarshal(answer.Data.Result, &series)
	case "scalar":
		series = make([]struct{ Value [2]any }, 1)
		err = json.Unmarshal(answer.Data.Result, &series[0].Value)
	case "":
		err = errors.New("the query is refused: " + answer.Error)
	default:
		err = fmt.Errorf("the query gives a %s, not a present value; use a function such as rate or max_over_time", answer.Data.ResultType)
	}
	var values []float64
	for _, s := range series {
		text, _ := s.Value[1].(string)
		if value, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(value) {
			values = append(values, max(min(value, math.MaxFloat64), -math.MaxFloat64))
		}
	}
	return values, err
}
