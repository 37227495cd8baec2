package harness

import (
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"
)

// everywhere stands for the namespace of what could concern any: a start, a list, or the opening of a watch.
const everywhere = "*"

// traffic counts an operator's requests to the management cluster, by namespace.
type traffic struct {
	mu          sync.Mutex
	byNamespace map[string]requests
}

type requests struct {
	begun, ended int
	// lastTenantWrite is the last write of a ClusterAdmission, which makes every profile count its tenants again.
	lastWrite, lastTenantWrite time.Time
	// expected is the time by which the operator has acted on a failed write, or on its own start.
	expected time.Time
}

func (r *requests) wrote(resource string, failed bool) {
	r.lastWrite = time.Now()
	if resource == "clusteradmissions" {
		r.lastTenantWrite = r.lastWrite
	}
	switch {
	case resource == "events": // No reconcile waits for one.
	case failed:
		r.expected = r.lastWrite.Add(putOff)
	default:
		r.expected = time.Time{}
	}
}

// busySince fails unless the operator has been quiet since an earlier count.
func (r requests) busySince(earlier requests) error {
	switch {
	case r.begun > earlier.ended:
		return errors.New("the operator is still making requests")
	case time.Now().Before(r.expected):
		return errors.New("the operator has just started, or is about to try a write again")
	}
	return nil
}

// in adds up the requests in some namespaces, or with none, in the whole cluster.
func (t *traffic) in(namespaces []string) (sum requests) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for namespace, r := range t.byNamespace {
		if len(namespaces) == 0 || namespace == everywhere || slices.Contains(namespaces, namespace) {
			sum = requests{
				begun: sum.begun + r.begun, ended: sum.ended + r.ended, expected: later(sum.expected, r.expected),
				lastWrite: later(sum.lastWrite, r.lastWrite), lastTenantWrite: later(sum.lastTenantWrite, r.lastTenantWrite),
			}
		}
	}
	return sum
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (t *traffic) update(namespace string, change func(*requests)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.byNamespace[namespace]
	change(&r)
	t.byNamespace[namespace] = r
}

// started notes that the controllers are about to begin, which they do a moment after the manager is ready.
func (t *traffic) started() {
	t.update(everywhere, func(r *requests) { r.expected = time.Now().Add(putOff) })
}

func (t *traffic) wrap(next http.RoundTripper) http.RoundTripper {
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
		t.update(namespace, func(r *requests) { r.begun++ })
		response, err := next.RoundTrip(req)
		t.update(namespace, func(r *requests) {
			r.ended++
			if isWrite(req) {
				r.wrote(info.Resource, err != nil || response.StatusCode >= http.StatusBadRequest)
			}
		})
		return response, err
	})
}
