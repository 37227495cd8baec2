package clitest

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
)

// ForwardingManagement returns a kubeconfig for the management cluster in which one pod's port leads to an address. It
// does the kubelet's part of a port-forward.
func ForwardingManagement(t *testing.T, management *rest.Config, pod *corev1.Pod, port, address string) string {
	t.Helper()
	target, err := url.Parse(management.Host)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(management)
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	mux.HandleFunc("/api/v1/namespaces/"+pod.Namespace+"/pods/"+pod.Name+"/portforward", func(w http.ResponseWriter, r *http.Request) {
		if _, err := httpstream.Handshake(r, w, []string{portforward.PortForwardProtocolV1Name}); err != nil {
			return
		}
		conn := spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(stream httpstream.Stream, replied <-chan struct{}) error {
			go func() {
				<-replied
				defer stream.Close()
				if stream.Headers().Get(corev1.StreamType) != corev1.StreamTypeData || stream.Headers().Get(corev1.PortHeader) != port {
					return
				}
				if back, err := new(net.Dialer).DialContext(t.Context(), "tcp", address); err == nil {
					go func() { _, _ = io.Copy(back, stream); _ = back.Close() }()
					_, _ = io.Copy(stream, back)
				}
			}()
			return nil
		})
		if conn != nil {
			<-conn.CloseChan()
		}
	})
	front := httptest.NewServer(mux)
	t.Cleanup(front.Close)
	return File(t, `{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: "`+front.URL+`"}}]}`)
}
