package har

import (
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/ingest/infer"
	"assay/internal/schema"
)

var errNotHTTP = errors.New("it has no HTTP address")

// noise says why an entry is certainly no call to an API.
func noise(entry *schema.Node, e *infer.Exchange) string {
	kind := resourceType(entry, e)
	switch {
	case e.Method == http.MethodConnect:
		return "it opens a tunnel through a proxy"
	case e.Method == http.MethodOptions && e.Header.Get("Access-Control-Request-Method") != "":
		return "it is a browser's preflight check"
	case kind == "websocket" || e.Header.Get("Upgrade") != "" || entry.At("/response/status").String() == "101":
		return "it opens a WebSocket"
	case slices.Contains([]string{"image", "script", "style", "stylesheet", "font", "media", "video", "audio", "manifest"}, kind),
		e.Method == http.MethodGet && e.Header.Get("Authorization") == "" && isAsset(e.Path, entry.At("/response/content/mimeType").String()):
		return "it fetches an image, script, style or font"
	}
	return ""
}

// resourceType is what the browser says it wanted the answer for.
func resourceType(entry *schema.Node, e *infer.Exchange) string {
	if kind := entry.Get("_resourceType").String(); kind != "" {
		return strings.ToLower(kind)
	}
	return e.Header.Get("Sec-Fetch-Dest")
}

func isAsset(address, mediaType string) bool {
	family, subtype, _ := strings.Cut(catalog.Essence(mediaType), "/")
	extension := strings.ToLower(path.Ext(address))
	if catalog.MediaKindOf(mediaType) == catalog.JSON {
		return extension == ".map" || extension == ".webmanifest"
	}
	return slices.Contains([]string{"image", "font", "video", "audio"}, family) ||
		subtype == "css" || subtype == "wasm" || strings.HasSuffix(subtype, "script") || strings.Contains(subtype, "font") ||
		infer.Among(extension, ".js .mjs .css .map .png .jpg .jpeg .gif .svg .ico .webp .avif .woff .woff2 .ttf .otf .eot")
}

// doubt says why an entry is probably no call to an API.
func doubt(entry *schema.Node, e *infer.Exchange) string {
	kind := resourceType(entry, e)
	isHTML := len(e.Answers) > 0 && catalog.Essence(e.Answers[0].MediaType) == "text/html" && !e.Failed
	answersJSON := len(e.Answers) > 0 && catalog.MediaKindOf(e.Answers[0].MediaType) == catalog.JSON
	switch {
	case kind == "ping" || kind == "beacon" || kind == "report" || kind == "cspviolationreport" || !answersJSON && isBeacon(e.Path):
		return "it reports to a tracker"
	case e.Method == http.MethodGet && (isHTML || kind == "document" && !answersJSON):
		return "it fetches a web page"
	}
	return ""
}

func isBeacon(address string) bool {
	return slices.Contains([]string{"beacon", "collect", "pixel", "rum", "telemetry", "track"}, path.Base(address))
}
