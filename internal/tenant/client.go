package tenant

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/connrotation"

	"clusteradmission.dev/operator/internal/kubeconfig"
)

// requestTimeout is how long a tenant may take to start a reply, unless the request is made WithReplyTimeout.
const requestTimeout = 10 * time.Second

// RESTConfig reads a kubeconfig that a tenant's owner supplies. Its error does not quote it.
func RESTConfig(file []byte) (*rest.Config, error) {
	loaded, err := kubeconfig.Load(file)
	if err != nil {
		return nil, err
	}
	config, err := kubeconfig.RESTConfig(loaded)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(config.Host, "https://") {
		return nil, errors.New("the kubeconfig's server must start with https://")
	}
	config.UserAgent = "clusteradmission"
	config.QPS = -1
	config.WarningHandlerWithContext = rest.NoWarnings{}
	return config, nil
}

// HTTPClient bounds the wait for each reply and its size, and follows no redirect. Its sockets are closed when ctx ends:
// the transport that client-go would give it is shared between equal TLS settings and cannot be closed.
func HTTPClient(ctx context.Context, config *rest.Config) (*http.Client, error) {
	tlsConfig, err := rest.TLSConfigFor(config)
	if err != nil {
		return nil, err
	}
	dialer := connrotation.NewDialer((&net.Dialer{Timeout: requestTimeout}).DialContext)
	base := utilnet.SetTransportDefaults(&http.Transport{
		Proxy: config.Proxy, DialContext: dialer.DialContext, TLSClientConfig: tlsConfig,
	})
	context.AfterFunc(ctx, func() {
		base.CloseIdleConnections()
		dialer.CloseAll()
	})
	transport, err := rest.HTTPWrappersForConfig(config, limitedReplies{promptReplies{base}})
	return &http.Client{
		Transport: transport,
		// A redirect would let a tenant aim the operator at any address.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, err
}
