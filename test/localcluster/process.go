package localcluster

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Process is a running program. It ends with the cluster or the etcd that started it, at the latest.
type Process struct {
	// LogFile holds its standard output and standard error.
	LogFile string

	cmd  *exec.Cmd
	done chan struct{}
}

func (s *sandbox) start(binary string, args ...string) (*Process, error) {
	dir, program, err := s.tether(binary)
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err = cmd.Start()
	_ = log.Close() // The child has its own copy.
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", binary, err)
	}
	p := &Process{LogFile: log.Name(), cmd: cmd, done: make(chan struct{})}
	go func() {
		_ = cmd.Wait()                                      // ExitCode reports it.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // Its watcher is still there.
		close(p.done)
	}()
	return p, nil
}

// Done is closed when the process has exited.
func (p *Process) Done() <-chan struct{} { return p.done }

// ExitCode waits for the process to exit. The code is -1 if a signal ended it.
func (p *Process) ExitCode() int {
	<-p.done
	return p.cmd.ProcessState.ExitCode()
}

// Signal sends the process a signal.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Stop kills the process and waits for it.
func (p *Process) Stop() {
	_ = p.cmd.Process.Kill() // It may have exited already.
	<-p.done
}

// Terminate asks the process to stop, and kills it after the grace period.
func (p *Process) Terminate(grace time.Duration) {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // It may have exited already.
	select {
	case <-p.done:
	case <-time.After(grace):
		p.Stop()
	}
}

// Log returns all that the process has written.
func (p *Process) Log() string { return readLog(p.LogFile) }

func readLog(file string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		return err.Error()
	}
	return string(data)
}

// lastLines returns the end of a log.
func lastLines(log string, n int) string {
	lines := strings.SplitAfter(strings.TrimSuffix(log, "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-n):], "")
}
