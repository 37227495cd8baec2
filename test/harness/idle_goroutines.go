package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"time"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// carriers are the packages whose goroutines take a change from a watch to a work queue, or work outside a reconcile: on
// a tenant cluster, or on an event.
var carriers = []string{
	"clusteradmission.dev/operator/controllers",
	"clusteradmission.dev/operator/internal/",
	"k8s.io/apimachinery/pkg/watch.",
	"k8s.io/client-go/tools/cache.",
	"k8s.io/client-go/tools/events.",
	"k8s.io/client-go/util/workqueue.",
	"sigs.k8s.io/controller-runtime/pkg/internal/source.",
}

// countedElsewhere are frames of work whose namespace is known, so that only the tests there need wait for it: a reconcile,
// a request to the management cluster, and a call of a webhook, which ends before the write that caused it.
var countedElsewhere = []string{").reconcileHandler(", "(*activity).wrap.", "admission.(*Webhook).ServeHTTP("}

// blocked are the beginnings of the states in which a goroutine waits for another, or for a timer or a socket.
var blocked = []string{"chan ", "select", "sync.", "sleep", "IO wait"}

// This makes a dump show each goroutine's labels.
func init() {
	utilruntime.Must(os.Setenv("GODEBUG", strings.TrimPrefix(os.Getenv("GODEBUG")+",tracebacklabels=1", ",")))
}

// goroutines are those of one operator. They have this label, which a goroutine passes on to those that it starts.
type goroutines string

func (label goroutines) adopt(start func()) {
	pprof.Do(context.Background(), pprof.Labels("operator", string(label)), func(context.Context) { start() })
}

// atWork looks for a carrier that can run, or that waits for a tenant's reply. The runtime lists all goroutines as they
// are at one instant, so a change that is being handed from one to the next always shows.
func (label goroutines) atWork() error {
	found := errors.New("no goroutine has the operator's label")
	for stack := range strings.SplitSeq(allStacks(), "\n\n") {
		header, _, _ := strings.Cut(stack, "\n")
		has := func(text string) bool { return strings.Contains(stack, text) }
		if !strings.Contains(header, string(label)) || slices.ContainsFunc(countedElsewhere, has) || !slices.ContainsFunc(carriers, has) {
			continue
		}
		found = nil
		_, state, _ := strings.Cut(header, "[")
		waits := slices.ContainsFunc(blocked, func(prefix string) bool { return strings.HasPrefix(state, prefix) })
		if !waits || has("k8s.io/client-go/rest.(*Request).") {
			return fmt.Errorf("still at work: %s", stack)
		}
	}
	return found
}

var dumps = struct {
	sync.Mutex
	buffer      []byte
	text        string
	taken, next time.Time
}{buffer: make([]byte, 1<<20)}

// allStacks returns a dump that was taken after the call began. A dump stops the whole process, and leaves work piled up
// for the next to find. So those who wait share one, and the process gets several times its cost to catch up.
func allStacks() string {
	asked := time.Now()
	dumps.Lock()
	defer dumps.Unlock()
	if dumps.taken.After(asked) {
		return dumps.text
	}
	time.Sleep(time.Until(dumps.next))
	dumps.taken = time.Now()
	n := runtime.Stack(dumps.buffer, true)
	for ; n == len(dumps.buffer); n = runtime.Stack(dumps.buffer, true) {
		dumps.buffer = make([]byte, 2*n)
	}
	dumps.text, dumps.next = string(dumps.buffer[:n]), time.Now().Add(min(3*time.Since(dumps.taken), time.Second))
	return dumps.text
}
