// Command train writes the weights of the router's classifier, from the tuning parts of the labelled requests.
package main

import (
	"errors"
	"log"
	"os"

	"assay/internal/agent/eval"
	"assay/internal/engine"
)

func main() {
	if err := train(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func train(file string) error {
	english, englishErr := eval.Shipped(eval.Tuning)
	others, othersErr := eval.Shipped(eval.LanguagesTuning)
	categories, err := engine.Categories(".")
	if err = errors.Join(err, englishErr, othersErr); err != nil {
		return err
	}
	return os.WriteFile(file, eval.Train(eval.Trials(append(english, others...), categories)).Pack(), 0o600)
}
