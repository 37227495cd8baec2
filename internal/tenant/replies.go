package tenant

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"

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
