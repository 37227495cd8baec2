package tenant

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
)

// maxReplyBytes bounds a reply, and each event of a watch. It fits the largest object that an API server accepts.
const maxReplyBytes = 4 << 20

var (
	errReplyTooLarge = fmt.Errorf("the reply is larger than %d MiB", maxReplyBytes>>20)
	errNoWatch       = errors.New("the watch got no answer")
)

// limitedReplies keeps a tenant from filling the operator's memory with one reply.
type limitedReplies struct{ next http.RoundTripper }

func (l limitedReplies) RoundTrip(req *http.Request) (*http.Response, error) {
	read, watching := req.Context().Value(eventBytesKey{}).(*atomic.Int64)
	if !watching {
		read = new(atomic.Int64)
	}
	reply, err := l.next.RoundTrip(req)
	if err == nil {
		reply.Body = limitedBody{reply.Body, read}
	} else if watching && (utilnet.IsTimeout(err) || utilnet.IsProbableEOF(err)) {
		// For these two errors client-go would return a watch that has ended well.
		err = errNoWatch
	}
	return reply, err
}

type eventBytesKey struct{}

// forWatch marks the context of a watch. Its reply counts its bytes in read, which the caller clears after each event.
func forWatch(ctx context.Context, read *atomic.Int64) context.Context {
	read.Store(0)
	return context.WithValue(ctx, eventBytesKey{}, read)
}

type limitedBody struct {
	io.ReadCloser
	read *atomic.Int64
}

func (b limitedBody) Read(into []byte) (int, error) {
	left := maxReplyBytes - b.read.Load()
	if left <= 0 {
		return 0, errReplyTooLarge
	}
	n, err := b.ReadCloser.Read(into[:min(int64(len(into)), left)])
	b.read.Add(int64(n))
	return n, err
}

type replyTimeoutKey struct{}

// WithReplyTimeout sets how long a tenant may take to start its reply to a request with this context.
func WithReplyTimeout(ctx context.Context, timeout time.Duration) context.Context {
	return context.WithValue(ctx, replyTimeoutKey{}, timeout)
}

// promptReplies gives up on a reply that does not start in time. A transport's ResponseHeaderTimeout would be the same for
// every request, and a context's deadline would also end a watch that has started.
type promptReplies struct{ next http.RoundTripper }

func (p promptReplies) RoundTrip(req *http.Request) (*http.Response, error) {
	timeout, ok := req.Context().Value(replyTimeoutKey{}).(time.Duration)
	if !ok {
		timeout = requestTimeout
	}
	ctx, cancel := context.WithCancel(req.Context())
	timer := time.AfterFunc(timeout, cancel)
	reply, err := p.next.RoundTrip(req.WithContext(ctx))
	if !timer.Stop() {
		if err == nil {
			_ = reply.Body.Close() // It came just too late, and its request is cancelled.
		}
		return nil, context.DeadlineExceeded
	}
	if err != nil {
		cancel()
		return nil, err
	}
	reply.Body = cancellingBody{reply.Body, cancel}
	return reply, nil
}

// cancellingBody releases its request's context when it is closed.
type cancellingBody struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (b cancellingBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}
