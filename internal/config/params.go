package config

import (
	"regexp"

	"assay/internal/yamlfile"
)

// ReadParams reads a file of values: YAML, JSON, or name=value lines as in .env.
func ReadParams(path string) (map[string]string, error) {
	data, err := yamlfile.ReadText(path)
	if err != nil {
		return nil, err
	}
	params := map[string]string{}
	if firstEntryHasEquals := regexp.MustCompile(`^\s*(#[^\r\n]*[\r\n]\s*)*[^#:{=\r\n]+=`); !firstEntryHasEquals.Match(data) {
		file, err := yamlfile.Parse(path, data)
		if err == nil {
			err = file.Decode(file.Root, &params)
		}
		return params, err
	}
	lines := variables{}
	err = lines.parseDotenv(path, data)
	for name, v := range lines {
		params[name] = v.value
	}
	return params, err
}
