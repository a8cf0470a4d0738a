package tree

import (
	"cmp"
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
	return records(rows, reader.Comma == ';')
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

// records turns rows of text under a row of names into maps.
func records(rows [][]*Node, decimalComma bool) ([]*Node, error) {
	names, rows := rows[0], rows[1:]
	maps := make([]*Node, len(rows))
	for i, row := range rows {
		maps[i] = &Node{Kind: Map, At: row[0].At}
		for j, cell := range row {
			if filled(cell) && (j >= len(names) || !filled(names[j])) {
				return nil, cell.At.Errorf("this cell's column has no name on line %d, which must hold the names; put quotes around a value with a separator in it", names[0].At.Line)
			}
		}
	}
	for j, heading := range names {
		name, ask, _ := strings.Cut(heading.Text, ":")
		if ask != "text" && ask != "any" {
			name, ask = heading.Text, ""
		}
		if name == "" {
			continue
		}
		if maps[0].Get(name) != nil {
			return nil, heading.At.Errorf("two columns are called %q", name)
		}
		column := make([]*Node, len(rows))
		for i, row := range rows {
			if column[i] = String("", row[len(row)-1].At); j < len(row) {
				column[i] = row[j]
			}
		}
		column, err := typed(column, name, ask, decimalComma)
		if err != nil {
			return nil, err
		}
		for i, cell := range column {
			cell.Key = String(name, heading.At)
			maps[i].Items = append(maps[i].Items, cell)
		}
	}
	return maps, nil
}

// typed gives the cells of a column their types, as its heading asks: "text",
// "any" for each its own, or else one for all. An empty cell among numbers is null.
func typed(column []*Node, name, ask string, decimalComma bool) ([]*Node, error) {
	values := make([]*Node, len(column))
	var number, word *Node
	for i, cell := range column {
		text := cmp.Or(strings.ToLower(cell.Text), "null")
		if decimalComma {
			text = strings.Replace(text, ",", ".", 1)
		}
		switch values[i] = Word(text, cell.At); {
		case values[i].Value == nil:
		case values[i].Value != text && (!IsNumber(text) || !strings.Contains(text, "e") || strings.ContainsAny(text, ".+-")): // 12e4 is likelier an id
			number = cmp.Or(number, cell)
		case ask == "" && strings.Trim(text, "0123456789") == "": // 01234 shows that 12345 is a code too
			return column, nil
		default:
			values[i], word = cell, cmp.Or(word, cell)
		}
	}
	switch {
	case ask == "text" || ask == "" && number == nil:
		return column, nil
	case ask == "" && word != nil:
		return nil, word.At.Errorf("%s is text, but %s on line %d is not: write it plainly, or head the column %s:text, or %[4]s:any to let each cell have its own type",
			word.Found(), number.Text, number.At.Line, name)
	}
	return values, nil
}
