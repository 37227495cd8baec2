//go:build conformance

package conformance

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/release"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/localcluster"
)

var dryRun = metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}}

// server is a real API server on rendered files.
type server struct {
	*kubernetes.Clientset
	config  *rest.Config
	backend *backend
}

// boot renders the settings for owner and starts the binary of a release on them.
func boot(t *testing.T, binary release.Release, owner render.Server, settings v1alpha1.Settings) *server {
	t.Helper()
	backend := startBackend(t)
	in := backend.input(settings)
	in.Server, in.Dir = owner, t.TempDir()
	out, errs := render.Render(in)
	if len(errs) > 0 {
		t.Fatal(errs.ToAggregate())
	}
	writeFiles(t, in.Dir, out.Files)
	writeFiles(t, in.Dir, out.SecretFiles)

	enable, disable := out.Contents.Plugins(owner)
	flags := append(ownersFlags(owner),
		"--admission-control-config-file="+filepath.Join(in.Dir, render.ConfigKey),
		"--enable-admission-plugins="+strings.Join(enable, ","),
		"--disable-admission-plugins="+strings.Join(disable, ","),
	)
	process, err := etcd.StartAPIServer(t.Context(), binary.String(), flags...)
	if err != nil {
		t.Fatalf("%v\nflags: %v\nfiles: %v", err, flags, out.Files)
	}
	t.Cleanup(process.Stop)

	if diff := cmp.Diff(out.EnabledPlugins, loadedPlugins(process.Log())); diff != "" {
		t.Errorf("plugins (-predicted +loaded):\n%s", diff)
	}

	config := rest.CopyConfig(process.Config)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	return &server{Clientset: kubernetes.NewForConfigOrDie(config), config: config, backend: backend}
}

// ownersFlags are those that stand for the owner, apart from its plugins.
func ownersFlags(owner render.Server) []string {
	var flags []string
	for gate, on := range owner.Gates {
		flags = append(flags, fmt.Sprintf("--feature-gates=%s=%t", gate, on))
	}
	for key, on := range owner.RuntimeConfig {
		flags = append(flags, fmt.Sprintf("--runtime-config=%s=%t", key, on))
	}
	for name, value := range map[string]string{
		"min-compatibility-version":              owner.MinCompatibilityVersion,
		"default-not-ready-toleration-seconds":   owner.NotReadySeconds,
		"default-unreachable-toleration-seconds": owner.UnreachableSeconds,
	} {
		if value != "" {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	return flags
}

var pluginsInLog = regexp.MustCompile(`admission controller\(s\) successfully in the following order: ([\w,]+)`)

func loadedPlugins(log string) []string {
	loaded := sets.New[string]()
	for _, match := range pluginsInLog.FindAllStringSubmatch(log, -1) {
		loaded.Insert(strings.Split(match[1], ",")...)
	}
	return sets.List(loaded)
}

func writeFiles[T string | []byte](t *testing.T, dir string, files map[string]T) {
	t.Helper()
	for key, content := range files {
		file := filepath.Join(dir, render.Path(key))
		must(t, os.MkdirAll(filepath.Dir(file), 0o700))
		must(t, os.WriteFile(file, []byte(content), 0o600))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits for what depends on one of the server's caches.
func eventually(t *testing.T, attempt func() error) {
	t.Helper()
	var last error
	err := wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		last = attempt()
		return last == nil, nil
	})
	if err != nil {
		t.Fatal(last)
	}
}

// harmlessPod meets the restricted standard, and has requests, which earn it a toleration.
func harmlessPod(namespace string) *corev1.Pod {
	pod := localcluster.Pod(namespace, nil)
	pod.Spec.Containers[0].Resources.Requests = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1")}
	pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{
		RunAsNonRoot:             new(true),
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile:           &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
	return pod
}

func (s *server) admits(t *testing.T, pod *corev1.Pod) *corev1.Pod {
	t.Helper()
	admitted, err := localcluster.AdmitPod(t.Context(), s.config, pod)
	must(t, err)
	return admitted
}

func (s *server) refuses(t *testing.T, pod *corev1.Pod, because string) {
	t.Helper()
	_, err := localcluster.AdmitPod(t.Context(), s.config, pod)
	wantError(t, err, because)
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got %v, want an error with %q", err, part)
	}
}

func (s *server) createNamespace(t *testing.T, meta metav1.ObjectMeta) {
	t.Helper()
	_, err := s.CoreV1().Namespaces().Create(t.Context(), &corev1.Namespace{ObjectMeta: meta}, metav1.CreateOptions{})
	must(t, err)
}
