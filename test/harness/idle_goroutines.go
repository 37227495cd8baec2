package harness

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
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

// goroutineAtWork looks for a carrier that can run, or that waits for a tenant's reply. The runtime lists all
// goroutines as they are at one instant, so a change that is being handed from one to the next always shows.
func goroutineAtWork() error {
	for stack := range strings.SplitSeq(allStacks(), "\n\n") {
		has := func(text string) bool { return strings.Contains(stack, text) }
		if slices.ContainsFunc(countedElsewhere, has) || !slices.ContainsFunc(carriers, has) {
			continue
		}
		_, state, _ := strings.Cut(stack, "[")
		waits := slices.ContainsFunc(blocked, func(prefix string) bool { return strings.HasPrefix(state, prefix) })
		if !waits || has("k8s.io/client-go/rest.(*Request).") {
			return fmt.Errorf("still at work: %s", stack)
		}
	}
	return nil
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
