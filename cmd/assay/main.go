// Command assay tests an API from its definition.
package main

import (
	"os"

	"assay"
)

func main() { os.Exit(assay.Main(os.Args[1:])) }
