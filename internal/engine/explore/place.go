package explore

import (
	"maps"
	"strings"

	"assay/internal/catalog"
	"assay/internal/resource"
	"assay/internal/schema"
)

// At returns the value at a place of a request.
func At(in catalog.Input, place resource.Place) (any, bool) {
	if place.In == resource.InBody {
		return schema.Get(in.Body, place.Path)
	}
	key, path, ok := paramAt(in, place)
	if !ok {
		return nil, false
	}
	return schema.Get(in.Params[key], path)
}

// Put returns a copy of a request with a value at a place.
func Put(in catalog.Input, place resource.Place, value any) catalog.Input {
	if place.In == resource.InBody {
		in.Body = schema.Set(in.Body, place.Path, value)
		return in
	}
	key, path, _ := paramAt(in, place)
	in.Params = maps.Clone(in.Params)
	in.Params[key] = schema.Set(in.Params[key], path, value)
	return in
}

// paramAt parts a place into a parameter of the request and a path within its value.
func paramAt(in catalog.Input, place resource.Place) (key catalog.Key, path string, found bool) {
	for name := place.Path; name != ""; name = parentPath(name) {
		if _, ok := in.Params[catalog.Key{In: place.In, Name: name}]; ok {
			return catalog.Key{In: place.In, Name: name}, strings.TrimPrefix(place.Path[len(name):], "."), true
		}
	}
	return catalog.Key{In: place.In, Name: place.Path}, "", false
}

// within reports whether a path leads into the value at another.
func within(path, outer string) bool {
	rest, ok := strings.CutPrefix(path, outer)
	return ok && rest != "" && (outer == "" || rest[0] == '.' || rest[0] == '[')
}

// parentPath returns the path of the object or list that holds a field.
func parentPath(path string) string {
	if list, ok := strings.CutSuffix(path, "[]"); ok {
		return list
	}
	for i := len(path) - 1; i > 0; i-- {
		if path[i] == '.' && path[i-1] != '\\' {
			return path[:i]
		}
	}
	return ""
}
