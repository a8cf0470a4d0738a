package testprog

import (
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Postgres starts a PostgreSQL server. Each call of the function that it
// returns makes an empty database, and gives its URL.
func Postgres(t testing.TB) (newDatabase func(testing.TB) string) {
	t.Helper()
	// t.TempDir is closed to other users, and PostgreSQL refuses to run as root.
	dir := must(os.MkdirTemp("", "postgres"))(t)
	t.Cleanup(func() { os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	run := func(t testing.TB, name string, args ...string) {
		t.Helper()
		if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); len(debian) > 0 {
			name = debian[len(debian)-1]
		}
		cmd := exec.Command(name, args...)
		if os.Geteuid() == 0 {
			cmd = exec.Command("runuser", append([]string{"-u", "postgres", "--", name}, args...)...)
		}
		cmd.Dir = dir
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v (.ci/programs installs it)\n%s", name, err, output)
		}
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	address := listener.Addr().String()
	listener.Close()
	host, port, _ := strings.Cut(address, ":")

	run(t, "initdb", "-D", "data", "-U", "assay", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	run(t, "pg_ctl", "start", "-D", "data", "-l", "log", "-o", "-F -h "+host+" -p "+port+" -k "+dir)
	t.Cleanup(func() { run(t, "pg_ctl", "stop", "-D", "data", "-m", "immediate") })
	return func(t testing.TB) string {
		t.Helper()
		name := strings.ToLower(rand.Text())
		run(t, "createdb", "-h", host, "-p", port, "-U", "assay", name)
		return "postgres://assay@" + address + "/" + name + "?sslmode=disable"
	}
}
