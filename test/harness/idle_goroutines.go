package harness

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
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

// blocked are the beginnings of the states in which a goroutine waits for another, or for a timer or a socket.
var blocked = []string{"chan ", "select", "sync.", "sleep", "IO wait"}

// goroutineAtWork looks for a carrier that can run, or that waits for an API server's reply. The runtime lists all
// goroutines as they are at one instant, so a change that is being handed from one to the next always shows.
func goroutineAtWork() error {
	for stack := range strings.SplitSeq(allStacks(), "\n\n") {
		has := func(text string) bool { return strings.Contains(stack, text) }
		// The queues account for reconciles, and know their namespaces.
		if has(").reconcileHandler(") || !slices.ContainsFunc(carriers, has) {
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

var stacks = struct {
	sync.Mutex
	buffer []byte
}{buffer: make([]byte, 1<<20)}

func allStacks() string {
	stacks.Lock()
	defer stacks.Unlock()
	for {
		if n := runtime.Stack(stacks.buffer, true); n < len(stacks.buffer) {
			return string(stacks.buffer[:n])
		}
		stacks.buffer = make([]byte, 2*len(stacks.buffer))
	}
}
