package harness

import (
	"log/slog"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

var captured struct {
	sync.Mutex
	lines []string
}

// The log of every operator in this process, debug lines included, is kept out of the tests' output. controller-runtime
// drops its log for good unless it has a logger within 30 seconds, which a cluster can take to start.
func init() {
	logger := funcr.New(func(prefix, args string) {
		captured.Lock()
		defer captured.Unlock()
		captured.lines = append(captured.lines, prefix+" "+args)
	}, funcr.Options{Verbosity: 1, LogTimestamp: true, TimestampFormat: "15:04:05.000"})
	log.SetLogger(logger)
	klog.SetLogger(logger)
	slog.SetDefault(slog.New(logr.ToSlogHandler(logger))) // This takes net/http's lines too.
}

// Log returns the lines that hold the given text, of those that the operators in this process have logged.
func Log(text string) []string {
	captured.Lock()
	defer captured.Unlock()
	var lines []string
	for _, line := range captured.lines {
		if strings.Contains(line, text) {
			lines = append(lines, line)
		}
	}
	return lines
}
