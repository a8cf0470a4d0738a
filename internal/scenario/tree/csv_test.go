package tree_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"assay/internal/property"
	"assay/internal/scenario/tree"
)

func TestParseCSV(t *testing.T) {
	const plain = `[{name: "Ada", amount: 1.5}, {name: "Bo", amount: 2}]`
	for text, want := range map[string]string{
		"name,amount\nAda,1.5\nBo,2":                    plain,
		"name,amount\r\n\r\nAda, 1.5\r\nBo ,2\r\n,\r\n": plain,
		"name,amount\rAda,1.5\rBo,2\r":                  plain,
		"sep=;\nname;amount\nAda;1,5\nBo;2\n":           plain,
		"name\tamount\t\nAda\t1.5\t\nBo\t2\t\n":         plain,
		"zip,n:text,ok\n12345,1,TRUE\n01234,2,\n":       `[{zip: "12345", n: "1", ok: true}, {zip: "01234", n: "2", ok: null}]`,
		"n\n1.25E+03\n":                                 `[{n: 1.25e+03}]`,
		"id\n12e4\n":                                    `[{id: "12e4"}]`,
		"Payments\nname,amount\nAda,1\n":                "t.csv:2:6: this cell's column has no name on line 1",
		"n\n12\n\"1,234\"\n":                            `t.csv:3:1: "1,234" is text, but 12 on line 2 is not`,
		"n:any\n12\nmany\n007\n":                        `[{n: 12}, {n: "many"}, {n: "007"}]`,
		"a,a\n1,2\n":                                    `t.csv:1:3: two columns are called "a"`,
		"a,b\n1,\"2\n":                                  "not valid CSV",
		"a,b\n":                                         "needs a row of column names",
		"a\ncaf\xe9\n":                                  "not UTF-8",
	} {
		records, err := tree.ParseCSV("t.csv", text)
		got := (&tree.Node{Kind: tree.List, Items: records}).String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestCSVKeepsText(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		cell := "x" + rapid.StringOf(rapid.RuneFrom([]rune("a,;\t\"\n é"))).Draw(t, "cell") + "x"
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		_ = writer.WriteAll([][]string{{"a", "b"}, {cell, "1"}})
		if records, err := tree.ParseCSV("t.csv", text.String()); err != nil || records[0].Get("a").Value != cell {
			t.Fatalf("got %v, %v", records, err)
		}
	})
}
