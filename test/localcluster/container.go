package localcluster

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// A container is one run of a pod's API server. A simulated one has no process.
type container struct {
	process *Process
	address string
	service *service

	simulatedLog string
}

func (k *Kubelet) newContainer(pod *corev1.Pod, spec *corev1.Container, files map[string][]byte, fate Fate) (*container, error) {
	if fate.State == ImagePullBackOff {
		return nil, errors.New("not found")
	}
	if fate.State == Real && fate.Start != nil {
		return k.startOther(pod, files, fate)
	}
	flags, isServer := serverFlags(spec)
	if fate.State != Real || !isServer {
		return &container{simulatedLog: fate.Log}, nil
	}
	release := releaseOf(spec.Image)
	binary, err := APIServerBinary(release)
	if err != nil {
		return nil, err
	}
	root, err := k.cluster.TempDir()
	if err != nil {
		return nil, err
	}
	if flags, err = materialize(root, spec.VolumeMounts, files, flags); err != nil {
		return nil, err
	}
	c := &container{}
	if c.service, err = k.service(deploymentOf(pod)); err != nil {
		return nil, err
	}
	if !fate.OwnEtcd && !slices.Contains(flags, k.cluster.serversFlag()) {
		tenant, err := k.adopt(deploymentOf(pod), release, c.service)
		if err != nil {
			return nil, err
		}
		if err := writeFiles(root, tenant.files); err != nil {
			return nil, err
		}
		flags = append(admissionFlags(flags), tenant.flags(root)...)
	}
	if c.address, err = FreeAddress(); err != nil {
		return nil, err
	}
	c.process, err = k.cluster.Run(binary, slices.Concat(flags, fate.Flags, loopbackFlags(c.address))...)
	return c, err
}

func (k *Kubelet) startOther(pod *corev1.Pod, files map[string][]byte, fate Fate) (c *container, err error) {
	c = &container{}
	if c.service, err = k.service(deploymentOf(pod)); err == nil {
		c.process, c.address, err = fate.Start(pod, files)
	}
	return c, err
}

// adopt returns the tenant cluster of a Deployment that was not written for this cluster.
func (k *Kubelet) adopt(deployment types.NamespacedName, release string, s *service) (*Tenant, error) {
	fresh, err := k.cluster.NewTenant(release)
	if err != nil {
		return nil, err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.adopted[deployment] == nil {
		k.adopted[deployment] = fresh
		if k.opts.OnAdopt != nil {
			k.opts.OnAdopt(deployment, fresh.Config(s.address()))
		}
	}
	tenant := *k.adopted[deployment]
	tenant.Release = fresh.Release // The image may have changed since.
	return &tenant, nil
}

func (c *container) exited(fate Fate) (code int, exited bool) {
	if c.process == nil {
		return 1, fate.State == CrashLoop
	}
	select {
	case <-c.process.Done():
		return c.process.ExitCode(), true
	default:
		return 0, false
	}
}

func (c *container) log() string {
	if c.process == nil {
		return c.simulatedLog
	}
	return c.process.Log()
}

// prober does not check certificates, just as a kubelet does not.
var prober = &http.Client{
	Timeout:   30 * time.Second,
	Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, IdleConnTimeout: 5 * time.Second}, //nolint:gosec // see above
}

// probe asks an HTTP probe's path on the process's own address. Any other kind of probe is taken to ask /readyz.
func (c *container) probe(ctx context.Context, probe *corev1.Probe, fate Fate) bool {
	if c.process == nil {
		return fate.State != NeverReady && fate.State != CrashLoop
	}
	path := "readyz"
	if probe.HTTPGet != nil {
		path = strings.TrimPrefix(probe.HTTPGet.Path, "/")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://"+c.address+"/"+path, nil)
	if err != nil {
		return false
	}
	response, err := prober.Do(request)
	if err != nil {
		return false
	}
	return response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

// serverContainer is the container that runs kube-apiserver, or else the first.
func serverContainer(pod *corev1.Pod) *corev1.Container {
	i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		_, isServer := serverFlags(&c)
		return isServer
	})
	return &pod.Spec.Containers[max(i, 0)]
}

var (
	serverProgram = regexp.MustCompile(`^([^-\s]\S*/|/)?(kube-)?apiserver$`)
	imageRelease  = regexp.MustCompile(`:v?(1\.\d+)[^/]*$`)
	admissionFlag = regexp.MustCompile(`^--((en|dis)able.admission.plugins|admission.control.*|feature.gates|emulated.version|runtime.config)(=|$)`)
)

// serverFlags returns what follows the program's name, if the container runs kube-apiserver.
func serverFlags(c *corev1.Container) (flags []string, isServer bool) {
	var variables []string
	for _, env := range c.Env {
		variables = append(variables, "$("+env.Name+")", env.Value)
	}
	words := slices.Concat(c.Command, c.Args)
	for i, word := range words {
		words[i] = strings.NewReplacer(variables...).Replace(word)
	}
	if i := slices.IndexFunc(words, serverProgram.MatchString); i >= 0 {
		return words[i+1:], true
	}
	return words, len(c.Command) == 0 && strings.Contains(c.Image, "kube-apiserver")
}

// admissionFlags keeps the flags that decide what admission does, each with its value.
func admissionFlags(flags []string) []string {
	var kept []string
	for i, flag := range flags {
		isValue := i > 0 && admissionFlag.MatchString(flags[i-1]) && !strings.Contains(flags[i-1], "=")
		if isValue || admissionFlag.MatchString(flag) {
			kept = append(kept, flag)
		}
	}
	return kept
}

// releaseOf is the release in an image's tag, or "" for the default one.
func releaseOf(image string) string {
	if match := imageRelease.FindStringSubmatch(image); match != nil {
		return match[1]
	}
	return ""
}

// deploymentOf names the Deployment or StatefulSet of a pod, or the pod itself if it has no owner.
func deploymentOf(pod *corev1.Pod) types.NamespacedName {
	name := pod.Name
	if owner := metav1.GetControllerOf(pod); owner != nil {
		name = strings.TrimSuffix(owner.Name, "-"+pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey])
	}
	return types.NamespacedName{Namespace: pod.Namespace, Name: name}
}
