// Command server answers every request with a little JSON, faster than a load
// generator can ask. It prints its address, and stops when its input closes.
package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"os"

	"github.com/valyala/fasthttp"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	go func() {
		log.Fatal(fasthttp.Serve(listener, func(ctx *fasthttp.RequestCtx) {
			ctx.SetContentType("application/json")
			ctx.SetBodyString(`{"id":"pay_1","amount":12,"currency":"EUR","status":"settled"}`)
		}))
	}()
	_, _ = io.Copy(io.Discard, os.Stdin)
}
