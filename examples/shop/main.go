// Command shop serves what the examples test: the sample API, a page and a chat.
package main

import (
	_ "embed" // for the page
	"flag"
	"log"
	"net/http"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"assay/internal/sample"
)

//go:embed checkout.html
var checkout []byte

func main() {
	listen := flag.String("listen", "127.0.0.1:8081", "the address to serve on")
	flag.Parse()
	log.Printf("serving on http://%s", *listen)
	log.Fatal(http.ListenAndServe(*listen, shop()))
}

func shop() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", sample.New(""))
	mux.HandleFunc("GET /checkout", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(checkout) })
	mux.HandleFunc("GET /chat", chat)
	return mux
}

// chat streams a reply to each message, a word at a time.
func chat(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close(websocket.StatusNormalClosure, "")
	for {
		_, question, err := conn.Read(r.Context())
		if err != nil {
			return
		}
		// A write to a caller who has left fails, and so does the next read.
		for word := range strings.SplitAfterSeq("You asked: "+string(question), " ") {
			_ = wsjson.Write(r.Context(), conn, map[string]any{"token": word})
		}
		_ = wsjson.Write(r.Context(), conn, map[string]any{"done": true})
	}
}
