//go:build !unix

package fasthttp

import "syscall"

func isQuiet(syscall.RawConn) (quiet, known bool) { return false, false }
