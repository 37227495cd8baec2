package localcluster

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// The lifeline also closes when this process dies, however it does.
func TestNothingOutlivesTheLifeline(t *testing.T) {
	sleep, err := exec.LookPath("sleep")
	if err != nil {
		t.Fatal(err)
	}
	s, err := newSandbox()
	if err != nil {
		t.Fatal(err)
	}
	p, err := s.start("/bin/sh", "-c", `echo started; exec "$0" 600`, sleep)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	started := func(context.Context) (bool, error) { return p.Log() == "started\n", nil }
	if err := wait.PollUntilContextTimeout(t.Context(), 10*time.Millisecond, time.Minute, true, started); err != nil {
		t.Fatal(err)
	}

	if err := s.close(); err != nil {
		t.Fatal(err)
	}
	select {
	case <-p.Done():
	case <-time.After(time.Minute):
		t.Error("the process is still running")
	}
	if _, err := os.Stat(s.dir); !os.IsNotExist(err) {
		t.Errorf("%s is still there: %v", s.dir, err)
	}
}
