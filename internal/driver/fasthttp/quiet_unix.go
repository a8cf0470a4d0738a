//go:build unix

package fasthttp

import (
	"errors"
	"syscall"
)

// isQuiet looks, without waiting, whether a socket has neither data nor a close to read.
func isQuiet(socket syscall.RawConn) (quiet, known bool) {
	if socket == nil {
		return false, false
	}
	err := socket.Control(func(fd uintptr) {
		var first [1]byte
		_, err := syscall.Read(int(fd), first[:]) // if there is a byte to take, the connection is dropped anyway
		quiet = errors.Is(err, syscall.EAGAIN)
	})
	return quiet && err == nil, true
}
