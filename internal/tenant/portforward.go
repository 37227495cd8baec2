package tenant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const loopback, forwardTimeout = "127.0.0.1", 30 * time.Second

// Forwarder reaches tenants from outside the management cluster, through its API server.
type Forwarder struct {
	Config *rest.Config
	Reader client.Reader
}

// IfService points a config whose server is a Service of the management cluster at a port-forward, which lasts
// until ctx ends. The certificate is still checked against the Service's name.
func (f Forwarder) IfService(ctx context.Context, namespace string, config *rest.Config) error {
	server, err := url.Parse(config.Host)
	if err != nil {
		return err
	}
	service, err := f.serviceAt(ctx, namespace, server.Hostname())
	// One with no selector leads out of the cluster, or to pods that cannot be told.
	if err != nil || service == nil || len(service.Spec.Selector) == 0 {
		return err
	}
	pod, port, err := f.backendOf(ctx, service, cmp.Or(server.Port(), "443"))
	if err != nil {
		return err
	}
	local, err := f.forward(ctx, pod, port)
	if err != nil {
		return fmt.Errorf("port-forwarding to the pod %s: %w", client.ObjectKeyFromObject(pod), err)
	}
	config.ServerName = cmp.Or(config.ServerName, server.Hostname())
	server.Host = net.JoinHostPort(loopback, strconv.Itoa(int(local)))
	config.Host = server.String()
	return nil
}

// serviceAt returns the Service that a host stands for, if any. Only a name with .svc can be in another namespace than
// the resource's, since the shorter form is also that of ordinary hosts.
func (f Forwarder) serviceAt(ctx context.Context, namespace, host string) (*corev1.Service, error) {
	parts := strings.Split(strings.ToLower(host), ".")
	switch {
	case len(parts) > 2 && parts[2] == "svc":
		namespace = parts[1]
	case len(parts) != 2 || parts[1] != namespace:
		return nil, nil
	}
	service := &corev1.Service{}
	if err := f.Reader.Get(ctx, client.ObjectKey{Namespace: namespace, Name: parts[0]}, service); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return service, nil
}

// backendOf returns a ready pod of the Service, and the port there that the Service's leads to.
func (f Forwarder) backendOf(ctx context.Context, service *corev1.Service, port string) (*corev1.Pod, int32, error) {
	i := slices.IndexFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
		return strconv.Itoa(int(p.Port)) == port && p.Protocol == corev1.ProtocolTCP
	})
	if i < 0 {
		return nil, 0, fmt.Errorf("the kubeconfig's server is the Service %s, which has no port %s", client.ObjectKeyFromObject(service), port)
	}
	var pods corev1.PodList
	if err := f.Reader.List(ctx, &pods, client.InNamespace(service.Namespace), client.MatchingLabels(service.Spec.Selector)); err != nil {
		return nil, 0, err
	}
	for _, pod := range pods.Items {
		ready := slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
		if number := portOf(&pod, service.Spec.Ports[i].TargetPort); ready && pod.DeletionTimestamp == nil && number != 0 {
			return &pod, number, nil
		}
	}
	return nil, 0, fmt.Errorf("the kubeconfig's server is the Service %s, which has no ready pod", client.ObjectKeyFromObject(service))
}

// portOf is 0 for a name that the pod lacks.
func portOf(pod *corev1.Pod, target intstr.IntOrString) int32 {
	for _, c := range slices.Concat(pod.Spec.Containers, pod.Spec.InitContainers) {
		for _, port := range c.Ports {
			if target.Type == intstr.String && port.Name == target.StrVal {
				return port.ContainerPort
			}
		}
	}
	return target.IntVal
}

// forward returns a local port that leads to the pod's.
func (f Forwarder) forward(ctx context.Context, pod *corev1.Pod, port int32) (uint16, error) {
	dialer, err := f.podDialer(pod)
	if err != nil {
		return 0, err
	}
	ready, ended := make(chan struct{}), make(chan error, 1)
	forwarder, err := portforward.NewOnAddressesForStreaming(dialer, []string{loopback}, []string{fmt.Sprint("0:", port)}, ctx.Done(), ready, io.Discard, io.Discard)
	if err != nil {
		return 0, err
	}
	go func() { ended <- forwarder.ForwardPorts() }()
	select {
	case <-ready:
	case err := <-ended:
		return 0, cmp.Or(err, ctx.Err())
	case <-time.After(forwardTimeout):
		return 0, errors.New("the management cluster gives no answer")
	}
	ports, err := forwarder.GetPorts()
	if err != nil {
		return 0, err
	}
	return ports[0].Local, nil
}

// podDialer tries a WebSocket, which passes more proxies, and then SPDY, which older servers need.
func (f Forwarder) podDialer(pod *corev1.Pod) (httpstream.Dialer, error) {
	config := f.Config
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	address := core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("portforward").URL()
	transport, upgrader, err := spdy.RoundTripperFor(config)
	if err != nil {
		return nil, err
	}
	websocket, err := portforward.NewSPDYOverWebsocketDialerForStreaming(address, config)
	direct := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, address)
	return portforward.NewFallbackDialerForStreaming(websocket, direct, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	}), err
}
