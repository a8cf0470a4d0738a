package chaos

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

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
