package localcluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// APIServer is a tenant's API server that runs by itself, in no pod.
type APIServer struct {
	*Process

	// Config is an administrator's.
	Config *rest.Config
	// Address is where it listens, as host:port.
	Address string
}

// ExitError reports an API server that exited before it was ready.
type ExitError struct {
	// Log is all that it wrote.
	Log string
}

func (e *ExitError) Error() string { return "kube-apiserver exited:\n" + lastLines(e.Log, 10) }

// StartAPIServer starts the API server of a new tenant, with extra flags, and waits until it is ready.
// The release "" is the default one. If the server exits first, the error is an *ExitError.
func (e *Etcd) StartAPIServer(ctx context.Context, release string, flags ...string) (*APIServer, error) {
	tenant, err := e.NewTenant(release)
	if err != nil {
		return nil, err
	}
	address, err := FreeAddress()
	if err != nil {
		return nil, err
	}
	return tenant.StartAPIServer(ctx, address, flags...)
}

// StartAPIServer starts an API server of this tenant at an address from FreeAddress, and waits until it is ready.
// One that follows another at the same address is the same cluster after an outage.
func (t *Tenant) StartAPIServer(ctx context.Context, address string, flags ...string) (*APIServer, error) {
	binary, err := APIServerBinary(t.Release)
	if err != nil {
		return nil, err
	}
	dir, err := t.etcd.TempDir()
	if err != nil {
		return nil, err
	}
	if err := writeFiles(dir, t.files); err != nil {
		return nil, err
	}
	process, err := t.etcd.Run(binary, slices.Concat(t.flags(dir), loopbackFlags(address), flags)...)
	if err != nil {
		return nil, err
	}
	server := &APIServer{Process: process, Config: t.Config(address), Address: address}
	if err := server.waitUntilReady(ctx); err != nil {
		process.Stop()
		return nil, err
	}
	return server, nil
}

func (s *APIServer) waitUntilReady(ctx context.Context) error {
	clientset, err := kubernetes.NewForConfig(s.Config)
	if err != nil {
		return err
	}
	err = wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, startTimeout, true, func(ctx context.Context) (bool, error) {
		select {
		case <-s.Done():
			return false, &ExitError{Log: s.Log()}
		default:
		}
		if clientset.CoreV1().RESTClient().Get().AbsPath("/readyz").MaxRetries(0).Do(ctx).Error() != nil {
			return false, nil //nolint:nilerr // not ready yet
		}
		_, err := clientset.CoreV1().Namespaces().Get(ctx, metav1.NamespaceDefault, metav1.GetOptions{})
		return err == nil, nil
	})
	if wait.Interrupted(err) {
		return fmt.Errorf("kube-apiserver did not become ready: %w\n%s", err, lastLines(s.Log(), 10))
	}
	return err
}

// Pod returns the smallest pod that an API server accepts.
func Pod(namespace string, nodeSelector map[string]string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "probe"},
		Spec: corev1.PodSpec{
			NodeSelector: nodeSelector,
			Containers:   []corev1.Container{{Name: "app", Image: "registry.example/app:1"}},
		},
	}
}

// AdmitPod creates a pod as a dry run, and returns it as admission left it. It first creates the pod's namespace and its
// default ServiceAccount if they are missing, since a tenant has no controller manager.
func AdmitPod(ctx context.Context, cfg *rest.Config, pod *corev1.Pod) (*corev1.Pod, error) {
	clientset, err := kubernetes.NewForConfig(cfg)
	if err != nil {
		return nil, err
	}
	core := clientset.CoreV1()
	if _, err = core.Namespaces().Get(ctx, pod.Namespace, metav1.GetOptions{}); apierrors.IsNotFound(err) {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: pod.Namespace}}
		_, err = core.Namespaces().Create(ctx, namespace, metav1.CreateOptions{})
	}
	if client.IgnoreAlreadyExists(err) != nil {
		return nil, err
	}
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: "default"}, AutomountServiceAccountToken: new(false)}
	_, err = core.ServiceAccounts(pod.Namespace).Create(ctx, account, metav1.CreateOptions{})
	if client.IgnoreAlreadyExists(err) != nil {
		return nil, err
	}
	return core.Pods(pod.Namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
}
