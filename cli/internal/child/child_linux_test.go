package child

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestAProcessThatLeftTheTreeEndsWithItsGroup(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil {
		t.Skip("setsid is not installed")
	}
	group, err := NewGroup()
	if err != nil {
		t.Fatal(err)
	}
	// The daemon prints its id once it has a session of its own, and then lets go of the pipes.
	const script = `echo $(setsid sh -c 'echo $$; exec sleep 600 >&- 2>&-' &)`
	result, err := group.Run(t.Context(), Command{Args: []string{"sh", "-c", script}, MaxOutput: 1000})
	if closeErr := group.Close(); err != nil || closeErr != nil {
		t.Fatal(err, closeErr)
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(result.Stdout)))
	if err != nil {
		t.Fatalf("%v\n%s", err, result.Stderr)
	}
	// A process that has ended has no environment, even before its parent has waited for it.
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	if len(environment) > 0 {
		_ = syscall.Kill(pid, syscall.SIGKILL) // The test has failed in any case.
		t.Error("the daemon still runs")
	}
}
