// Command assay is Assay with the signed plugin.
package main

import (
	"os"

	"assay"

	"example.test/signed"
)

func main() { os.Exit(assay.Main(os.Args[1:], signed.Plugin())) }
