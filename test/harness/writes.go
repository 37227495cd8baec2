package harness

import (
	"net/http"
	"path"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"
)

// Write is one request by the operator to change something in the management cluster.
type Write struct {
	// Verb is create, update, patch or delete. Name is empty for a create.
	Verb, Namespace, Resource, Name, Subresource string
}

func (w Write) String() string { return w.Verb + " " + path.Join(w.Resource, w.Name, w.Subresource) }

// Writes returns the writes that the operator has attempted in a namespace, over all its restarts, events included.
// The namespace "" holds those to cluster-scoped objects.
func (o *Operator) Writes(namespace string) []Write {
	o.recorder.mu.Lock()
	defer o.recorder.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(o.recorder.writes), func(w Write) bool { return w.Namespace != namespace })
}

// recorder notes, and intercepts, the writes that pass through a transport.
type recorder struct {
	intercept func(Write, func()) error

	mu     sync.Mutex
	writes []Write
}

// RoundTripper makes a transport of a function.
type RoundTripper func(*http.Request) (*http.Response, error)

// RoundTrip calls the function.
func (f RoundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

var (
	requestParser = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}
)

func isWrite(req *http.Request) bool {
	return req.Method != http.MethodGet && !req.URL.Query().Has("dryRun")
}

func (r *recorder) wrap(next http.RoundTripper) http.RoundTripper {
	return RoundTripper(func(req *http.Request) (*http.Response, error) {
		if !isWrite(req) {
			return next.RoundTrip(req)
		}
		info, err := requestParser.NewRequestInfo(req)
		if err != nil {
			return nil, err
		}
		write := Write{Verb: info.Verb, Namespace: info.Namespace, Resource: info.Resource, Name: info.Name, Subresource: info.Subresource}
		r.mu.Lock()
		r.writes = append(r.writes, write)
		r.mu.Unlock()
		if r.intercept == nil {
			return next.RoundTrip(req)
		}

		var response *http.Response
		send := func() { response, err = next.RoundTrip(req) } //nolint:bodyclose // returned, or closed below
		if broken := r.intercept(write, send); broken != nil {
			if response != nil {
				_ = response.Body.Close() // The reply is being lost on purpose.
			}
			return nil, broken
		}
		return response, err
	})
}
