package tree

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"assay/internal/yamlfile"
)

// ParseCSV reads a table whose first row names the columns, as one map for each
// further row. Its cells are data: none is taken for a reference.
func ParseCSV(name, text string) ([]*Node, error) {
	if !utf8.ValidString(text) {
		return nil, yamlfile.Position{File: name}.Errorf("this is not UTF-8 text: save it as CSV UTF-8")
	}
	if strings.HasPrefix(text, "sep=") { // a line that Excel writes and reads
		text = text[strings.IndexByte(text+"\n", '\n'):]
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator(text), -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	rows, err := readCells(reader, name, strings.Split(text, "\n"))
	if err != nil {
		return nil, err
	}
	if len(rows) < 2 {
		return nil, yamlfile.Position{File: name}.Errorf("this needs a row of column names, and rows of values under it")
	}
	return Records(rows, reader.Comma == ';')
}

// separator is the one that the first row of names uses most.
func separator(text string) rune {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int {
		return strings.Count(first, string(a)) - strings.Count(first, string(b))
	})
}

// readCells returns the rows that are not blank.
func readCells(reader *csv.Reader, name string, lines []string) (rows [][]*Node, err error) {
	at := func(line, column int) yamlfile.Position {
		return yamlfile.Position{File: name, Line: line, Column: column, Text: strings.TrimRight(lines[min(line, len(lines))-1], "\r")}
	}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, at(bad.Line, bad.Column).Errorf(`not valid CSV: %v; put the cell in quotes, and double each " in it`, bad.Err)
		}
		row := make([]*Node, len(cells))
		for i, cell := range cells {
			row[i] = String(strings.ReplaceAll(strings.TrimSpace(cell), "${", "$${"), at(reader.FieldPos(i)))
		}
		if slices.ContainsFunc(row, filled) {
			rows = append(rows, row)
		}
	}
}

func filled(cell *Node) bool { return cell.Text != "" }

// Records turns rows of text under a row of names into maps. A column is
// numbers or booleans only if all its cells are, so 01234 keeps 12345 a text
// too; so does a name such as zip:text.
func Records(rows [][]*Node, decimalComma bool) ([]*Node, error) {
	names, rows := rows[0], rows[1:]
	records := make([]*Node, len(rows))
	for i, row := range rows {
		records[i] = &Node{Kind: Map, At: row[0].At}
		for j, cell := range row {
			if filled(cell) && (j >= len(names) || !filled(names[j])) {
				return nil, cell.At.Errorf("this cell's column has no name on line %d, which must hold the names; put quotes around a value with a separator in it", names[0].At.Line)
			}
		}
	}
	for j, heading := range names {
		name, asText := strings.CutSuffix(heading.Text, ":text")
		if name == "" {
			continue
		}
		if records[0].Get(name) != nil {
			return nil, heading.At.Errorf("two columns are called %q", name)
		}
		column := make([]*Node, len(rows))
		for i, row := range rows {
			if column[i] = String("", row[len(row)-1].At); j < len(row) {
				column[i] = row[j]
			}
		}
		if !asText {
			column = typed(column, decimalComma)
		}
		for i, cell := range column {
			cell.Key = String(name, heading.At)
			records[i].Items = append(records[i].Items, cell)
		}
	}
	return records, nil
}

// typed returns a column as numbers and booleans, with null for an empty cell, or else as it is.
func typed(column []*Node, decimalComma bool) []*Node {
	if !slices.ContainsFunc(column, filled) {
		return column
	}
	values := make([]*Node, len(column))
	for i, cell := range column {
		text := strings.ToLower(cell.Text)
		if decimalComma {
			text = strings.Replace(text, ",", ".", 1)
		}
		if text == "" {
			text = "null"
		}
		// An id such as 12e4 is more likely than a number with an exponent.
		if values[i] = Word(text, cell.At); values[i].Value == text || IsNumber(text) && strings.Contains(text, "e") {
			return column
		}
	}
	return values
}
