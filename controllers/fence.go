package controllers

import (
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

// renewDeadline is how long a leader may go on without renewing its lease. Another replica takes over after 15 seconds.
const renewDeadline = 10 * time.Second

var errLeaseLapsed = errors.New("this replica has not renewed its lease in time, and another may be the leader")

// fence stops the writes of a leader that has been frozen. After a thaw, leader election takes another renewDeadline to notice
// that the lease is lost, and the controllers would use that time to act on what they knew before.
type fence struct {
	// renewed is when the last request that renewed the lease was sent. It is nil on a replica that has never led.
	renewed atomic.Pointer[time.Time]
}

// check asks both clocks, since the monotonic one stands still while a machine is suspended.
func (f *fence) check() error {
	if renewed := f.renewed.Load(); renewed != nil && max(time.Since(*renewed), time.Since(renewed.Round(0))) > renewDeadline {
		return errLeaseLapsed
	}
	return nil
}

// wrap takes every write of a Lease for a renewal, since the operator writes no other.
func (f *fence) wrap(next http.RoundTripper) http.RoundTripper { return fenced{f, next} }

type fenced struct {
	*fence
	next http.RoundTripper
}

func (f fenced) RoundTrip(req *http.Request) (*http.Response, error) {
	writes, lease := req.Method != http.MethodGet, strings.Contains(req.URL.Path, "/apis/coordination.k8s.io/")
	if err := f.check(); err != nil && writes && !lease {
		return nil, err
	}
	sent := time.Now()
	reply, err := f.next.RoundTrip(req)
	if writes && lease && err == nil && reply.StatusCode < http.StatusMultipleChoices {
		f.renewed.Store(&sent)
	}
	return reply, err
}
