//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/test/localcluster"
)

const patience = 5 * time.Minute

// cluster is the management cluster, as its administrator sees it.
type cluster struct {
	client.Client
	config    *rest.Config
	clientset kubernetes.Interface
}

// connect reads the one file that E2E_KUBECONFIG names. It does not use clientcmd's loading rules, which fall back to
// other clusters.
func connect(t *testing.T) *cluster {
	file, err := clientcmd.LoadFromFile(env(t, "E2E_KUBECONFIG"))
	must(t, err)
	must(t, clientcmd.ResolveLocalPaths(file))
	config, err := clientcmd.NewDefaultClientConfig(*file, nil).ClientConfig()
	must(t, err)
	c, err := client.New(config, client.Options{Scheme: localcluster.Scheme})
	must(t, err)
	clientset, err := kubernetes.NewForConfig(config)
	must(t, err)
	return &cluster{Client: c, config: config, clientset: clientset}
}

// create makes an object, and removes it when the test ends. One that exists already fails the test and is left alone.
func (c *cluster) create(t *testing.T, object client.Object) {
	t.Helper()
	must(t, c.Create(t.Context(), object))
	t.Cleanup(func() { c.remove(t, object) })
}

// remove deletes an object, and waits until it is gone.
func (c *cluster) remove(t *testing.T, object client.Object) {
	t.Helper()
	eventually(t, "deleting "+object.GetName(), func(ctx context.Context) error {
		err := c.Delete(ctx, object)
		if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			return nil
		}
		return errors.Join(errors.New("it is still there"), err)
	})
}

// readyPods waits until exactly count pods have these labels, and all of them are ready.
func (c *cluster) readyPods(t *testing.T, namespace string, labels client.MatchingLabels, count int) []corev1.Pod {
	t.Helper()
	var pods corev1.PodList
	eventually(t, "waiting for pods in "+namespace, func(ctx context.Context) error {
		if err := c.List(ctx, &pods, client.InNamespace(namespace), labels); err != nil {
			return err
		}
		if len(pods.Items) != count {
			return fmt.Errorf("there are %d, not %d", len(pods.Items), count)
		}
		for _, pod := range pods.Items {
			if pod.DeletionTimestamp != nil || !slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
				return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
			}) {
				return fmt.Errorf("%s is not ready: %s", pod.Name, pod.Status.String())
			}
		}
		return nil
	})
	return pods.Items
}

// forward returns a client's configuration for a port of a pod that serves with a self-signed certificate.
func (c *cluster) forward(t *testing.T, pod corev1.Pod, port int, token string) *rest.Config {
	t.Helper()
	config, err := c.tryForward(t.Context(), pod, port, token)
	must(t, err)
	return config
}

func (c *cluster) tryForward(ctx context.Context, pod corev1.Pod, port int, token string) (*rest.Config, error) {
	transport, upgrader, err := spdy.RoundTripperFor(c.config)
	if err != nil {
		return nil, err
	}
	url := c.clientset.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("portforward").URL()
	dialer := spdy.NewDialer(upgrader, &http.Client{Transport: transport}, http.MethodPost, url)

	ready, ended := make(chan struct{}), make(chan error, 1)
	forwarder, err := portforward.NewOnAddresses(dialer, []string{"127.0.0.1"}, []string{fmt.Sprint(":", port)}, ctx.Done(), ready, io.Discard, io.Discard)
	if err != nil {
		return nil, err
	}
	go func() { ended <- forwarder.ForwardPorts() }()
	select {
	case <-ready:
	case err := <-ended:
		return nil, fmt.Errorf("forwarding to %s: %w", pod.Name, err)
	}
	ports, err := forwarder.GetPorts()
	if err != nil {
		return nil, err
	}
	return &rest.Config{
		Host:            fmt.Sprint("https://127.0.0.1:", ports[0].Local),
		BearerToken:     token,
		TLSClientConfig: rest.TLSClientConfig{Insecure: true},
	}, nil
}

// logOnFailure prints the end of each log in a namespace if the test has failed, before earlier cleanups remove them.
func (c *cluster) logOnFailure(t *testing.T, namespace string) {
	t.Cleanup(func() {
		if !t.Failed() {
			return
		}
		var pods corev1.PodList
		must(t, c.List(context.Background(), &pods, client.InNamespace(namespace)))
		for _, pod := range pods.Items {
			for _, container := range pod.Spec.Containers {
				options := &corev1.PodLogOptions{Container: container.Name, TailLines: new(int64(30))}
				log, err := c.clientset.CoreV1().Pods(namespace).GetLogs(pod.Name, options).DoRaw(context.Background())
				t.Logf("%s, container %s (error: %v):\n%s", pod.Name, container.Name, err, log)
			}
		}
	})
}

// eventually retries until try succeeds. It works in cleanups too, where the test's own context has ended.
func eventually(t *testing.T, doing string, try func(context.Context) error) {
	t.Helper()
	var last error
	if wait.PollUntilContextTimeout(context.Background(), 500*time.Millisecond, patience, true, func(ctx context.Context) (bool, error) {
		last = try(context.WithoutCancel(ctx))
		return last == nil, nil
	}) != nil {
		t.Fatalf("%s: %v", doing, last)
	}
}

func env(t *testing.T, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Fatalf("%s is not set: run `make test-e2e E2E_KUBECONFIG=FILE IMG=IMAGE`, with a cluster that is only for tests", name)
	}
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
