package english

import "strings"

// Singular gives the singular of an English noun in lower case, going by its ending.
func Singular(word string) string {
	if !strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "people") && !strings.HasSuffix(word, "children") {
		return word
	}
	for _, rule := range [...][2]string{
		{"people", "person"},
		{"children", "child"},
		{"indices", "index"},
		{"statuses", "status"},
		{"aliases", "alias"},
		{"caches", "cache"},
		{"movies", "movie"},
		{"cookies", "cookie"},
		{"ies", "y"},
		{"sses", "ss"},
		{"ches", "ch"},
		{"shes", "sh"},
		{"xes", "x"},
		{"ss", "ss"},
		{"us", "us"},
		{"sis", "sis"},
		{"alias", "alias"},
		{"s", ""},
	} {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && len(word) > 2 {
			return stem + rule[1]
		}
	}
	return word
}
