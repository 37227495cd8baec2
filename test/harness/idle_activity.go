package harness

import (
	"fmt"
	"net/http"
	"sync"
)

// everywhere stands for the namespace of a read that could concern any: a list, or the opening of a watch.
const everywhere = "*"

// activity counts, by namespace, the operator's reconciles and its requests to the management cluster.
type activity struct {
	mu              sync.Mutex
	underWay, ended map[string]int
}

func newActivity() *activity { return &activity{underWay: map[string]int{}, ended: map[string]int{}} }

func (a *activity) begin(namespace string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.underWay[namespace]++
}

func (a *activity) end(namespace string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.underWay[namespace]--
	a.ended[namespace]++
}

// count says how many have ended, or else that one is under way.
func (a *activity) count(in scope) (int, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	total := 0
	for namespace, underWay := range a.underWay {
		if namespace != everywhere && !in.has(namespace) {
			continue
		}
		if underWay > 0 {
			return 0, fmt.Errorf("a reconcile or a request is under way in the namespace %q", namespace)
		}
		total += a.ended[namespace]
	}
	return total, nil
}

func (a *activity) wrap(next http.RoundTripper) http.RoundTripper {
	return RoundTripper(func(req *http.Request) (*http.Response, error) {
		info, err := requestParser.NewRequestInfo(req)
		if err != nil {
			return nil, err
		}
		if info.Resource == "leases" { // An election never ends.
			return next.RoundTrip(req)
		}
		namespace := info.Namespace
		if namespace == "" && req.Method == http.MethodGet {
			namespace = everywhere
		}
		a.begin(namespace)
		defer a.end(namespace)
		return next.RoundTrip(req)
	})
}
