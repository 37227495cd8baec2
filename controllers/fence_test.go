package controllers

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestALapsedLeaderWritesNothingButItsLease(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	f := &fence{}
	f.renewed.Store(new(time.Now().Add(-2 * renewDeadline)))

	const deployment, lease = "/apis/apps/v1/namespaces/a/deployments/d", "/apis/coordination.k8s.io/v1/namespaces/a/leases/l"
	for _, step := range []struct {
		method, path string
		want         error
	}{
		{http.MethodGet, deployment, nil},
		{http.MethodGet, lease, nil},
		{http.MethodPatch, deployment, errLeaseLapsed},
		{http.MethodPut, lease, nil},
		{http.MethodPatch, deployment, nil},
	} {
		request, err := http.NewRequestWithContext(t.Context(), step.method, server.URL+step.path, nil)
		if err != nil {
			t.Fatal(err)
		}
		reply, err := f.wrap(server.Client().Transport).RoundTrip(request)
		if err == nil {
			err = reply.Body.Close()
		}
		if !errors.Is(err, step.want) {
			t.Errorf("%s %s: want %v, have %v", step.method, step.path, step.want, err)
		}
	}
}
