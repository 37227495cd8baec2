package tenant

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// slowServer starts its reply after a while, and notes the request's context.
type slowServer struct {
	after   time.Duration
	request context.Context
}

func (s *slowServer) RoundTrip(req *http.Request) (*http.Response, error) {
	s.request = req.Context()
	select {
	case <-time.After(s.after):
		return &http.Response{Body: io.NopCloser(strings.NewReader(""))}, nil
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
}

func TestAReplyMustStartInTime(t *testing.T) {
	for name, test := range map[string]struct {
		timeout, after time.Duration
		want           error
	}{
		"in time":                  {0, 9 * time.Second, nil},
		"late":                     {0, 11 * time.Second, context.DeadlineExceeded},
		"within a request's limit": {35 * time.Second, 34 * time.Second, nil},
		"beyond a request's limit": {35 * time.Second, 36 * time.Second, context.DeadlineExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, server := t.Context(), &slowServer{after: test.after}
				if test.timeout > 0 {
					ctx = WithReplyTimeout(ctx, test.timeout)
				}
				reply, err := promptReplies{server}.RoundTrip(new(http.Request).WithContext(ctx))
				if !errors.Is(err, test.want) {
					t.Fatalf("got %v, want %v", err, test.want)
				}
				if err == nil {
					expectNoDeadline(t, server, reply)
				}
			})
		})
	}
}

func expectNoDeadline(t *testing.T, server *slowServer, reply *http.Response) {
	t.Helper()
	time.Sleep(time.Hour)
	if server.request.Err() != nil {
		t.Error("a reply that had started was cut off")
	}
	if err := reply.Body.Close(); err != nil || server.request.Err() == nil {
		t.Errorf("closing the reply gave %v, and must end its request", err)
	}
}

func TestAClientGivesUpOnASilentTenant(t *testing.T) {
	url, cluster := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	config, err := RESTConfig(kubeconfigFor(cluster, ""))
	if err != nil {
		t.Fatal(err)
	}
	client, err := HTTPClient(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	request, err := http.NewRequestWithContext(WithReplyTimeout(t.Context(), 100*time.Millisecond), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.Do(request); !errors.Is(err, context.DeadlineExceeded) { //nolint:bodyclose // there is no reply
		t.Errorf("got %v, want a timeout", err)
	}
}
