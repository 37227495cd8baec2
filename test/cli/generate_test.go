package cli

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/release"
)

const sandbox = "sandbox"

// generator draws from few values, so that settings, namespaces and pods often meet.
type generator struct {
	*rand.Rand
	release release.Release
}

func pick[T any](g generator, values ...T) T { return values[g.IntN(len(values))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) selector() map[string]string {
	selector := map[string]string{}
	for _, key := range []string{"env", "disk", "example.com/zone"} {
		if g.oneIn(3) {
			selector[key] = pick(g, "a", "a", "a", "a", "b", "")
		}
	}
	return selector
}

func (g generator) tolerations(most int) []corev1.Toleration {
	var list []corev1.Toleration
	for range g.IntN(most + 1) {
		t := corev1.Toleration{
			Key:      pick(g, "team", "team", "example.com/gpu", "", corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable, corev1.TaintNodeMemoryPressure),
			Operator: pick(g, corev1.TolerationOpExists, corev1.TolerationOpEqual, ""),
			Effect:   pick(g, corev1.TaintEffectNoSchedule, corev1.TaintEffectNoExecute, ""),
		}
		if t.Key == "" {
			t.Operator = corev1.TolerationOpExists
		}
		if t.Operator != corev1.TolerationOpExists {
			t.Value = pick(g, "a", "b", "")
		}
		if t.Effect == corev1.TaintEffectNoExecute && g.oneIn(2) {
			t.TolerationSeconds = new(pick[int64](g, 60, 300, 900))
		}
		list = append(list, t)
	}
	return list
}

// spoiled puts a mistake into some of the tolerations, as only an annotation can have.
func (g generator) spoiled(list []corev1.Toleration) []corev1.Toleration {
	for i := range list {
		switch t := &list[i]; g.IntN(16) {
		case 0:
			t.Operator = pick[corev1.TolerationOperator](g, "Equals", "exists", corev1.TolerationOpGt)
		case 1:
			t.Effect = "Never"
		case 2:
			t.Key = pick(g, "", "a b")
		case 3:
			t.Value = pick(g, "a", "a b")
		case 4:
			t.TolerationSeconds = new(int64(60))
		}
	}
	return list
}

// allowList mostly covers what the server adds, so that the pod's own tolerations decide.
func (g generator) allowList() []corev1.Toleration {
	list := g.tolerations(4)
	for _, key := range []string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable, corev1.TaintNodeMemoryPressure} {
		if !g.oneIn(8) {
			list = append(list, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists})
		}
	}
	return list
}

func (g generator) level() string { return pick(g, "privileged", "baseline", "baseline", "restricted") }
func (g generator) edition() string {
	return pick(g, "latest", "latest", "v1.0", "v1.22", "v1.25", "v1.99")
}

func (g generator) namespace(name string) *corev1.Namespace {
	labels, annotations := map[string]string{}, map[string]string{}
	for _, mode := range []string{"enforce", "warn"} {
		if g.oneIn(3) {
			labels["pod-security.kubernetes.io/"+mode] = g.level()
		}
		if g.oneIn(4) {
			labels["pod-security.kubernetes.io/"+mode+"-version"] = g.edition()
		}
	}
	annotate := func(key, value string) {
		if g.oneIn(3) {
			annotations[key] = pick(g, value, value, value, value, value, value, value, "", " ", "a!=b")
		}
	}
	asJSON := func(list []corev1.Toleration) string {
		text, _ := json.Marshal(list)
		return string(text)
	}
	annotate(nodeselector.NamespaceAnnotation, v1alpha1.NodeSelectorOf(g.selector()).Labels().String())
	annotate(nodeselector.ProjectAnnotation, v1alpha1.NodeSelectorOf(g.selector()).Labels().String())
	annotate("scheduler.alpha.kubernetes.io/defaultTolerations", asJSON(g.spoiled(g.tolerations(4))))
	annotate("scheduler.alpha.kubernetes.io/tolerationsWhitelist", asJSON(g.spoiled(g.allowList())))
	return &corev1.Namespace{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels, Annotations: annotations},
	}
}

// spec is the nth of a run. Between them, the first three have each plugin both on and off.
func (g generator) spec(n int, namespaces []*corev1.Namespace) v1alpha1.ClusterAdmissionSpec {
	spec := v1alpha1.ClusterAdmissionSpec{KubernetesVersion: g.release.String()}
	if n != 1 {
		spec.EnablePlugins = []string{"ExtendedResourceToleration"}
		spec.PodNodeSelector = &v1alpha1.PodNodeSelector{ClusterDefault: v1alpha1.NodeSelector{"env": "a"}}
		spec.Tenant = &v1alpha1.TenantSpec{KubeconfigSecretRef: v1alpha1.SecretKeyRef{Name: "admin"}}
		for _, namespace := range namespaces {
			entry := v1alpha1.NamespaceNodeSelector{Namespace: namespace.Name, NodeSelector: v1alpha1.NodeSelectorOf(g.selector())}
			if g.oneIn(5) {
				spec.Tenant.NamespaceNodeSelectors = append(spec.Tenant.NamespaceNodeSelectors, entry)
			} else if g.oneIn(3) {
				entry.NodeSelector["env"] = "a"
				spec.PodNodeSelector.Allowed = append(spec.PodNodeSelector.Allowed, entry)
			}
		}
	}
	if n != 2 {
		defaults := g.tolerations(3)
		spec.PodTolerationRestriction = &v1alpha1.PodTolerationRestriction{Default: defaults, Allowed: append(g.allowList(), defaults...)}
	}
	if n == 1 {
		spec.DisablePlugins = []string{"DefaultTolerationSeconds"}
	}
	if g.release.GateOn(release.PodSecurityGate, nil) {
		spec.PodSecurity = &v1alpha1.PodSecurity{
			Defaults: &v1alpha1.PodSecurityDefaults{
				Enforce: v1alpha1.PodSecurityLevel(g.level()), EnforceVersion: v1alpha1.PodSecurityVersion(g.edition()), Warn: v1alpha1.PodSecurityLevel(g.level()),
			},
			Exemptions: &v1alpha1.PodSecurityExemptions{Namespaces: []string{namespaces[0].Name}, RuntimeClasses: []string{sandbox}, Usernames: []string{"trusted"}},
		}
	}
	if g.release.GateOn(release.StaticManifestsGate, nil) {
		spec.ProjectNodeSelector = &v1alpha1.ProjectNodeSelector{Default: v1alpha1.NodeSelector{"disk": "a"}}
	}
	return spec
}

func (g generator) container(name string) corev1.Container {
	c := corev1.Container{Name: name, Image: "image", SecurityContext: &corev1.SecurityContext{}}
	if !g.oneIn(4) {
		c.SecurityContext = &corev1.SecurityContext{
			RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false),
			Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
			SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		}
	}
	amount := func(name corev1.ResourceName, text string) corev1.ResourceList {
		return corev1.ResourceList{name: resource.MustParse(text)}
	}
	c.Resources = pick(g, corev1.ResourceRequirements{}, corev1.ResourceRequirements{},
		corev1.ResourceRequirements{Requests: amount(corev1.ResourceCPU, pick(g, "0", "1"))},
		corev1.ResourceRequirements{Limits: amount(pick(g, corev1.ResourceMemory, corev1.ResourceEphemeralStorage, "example.com/gpu"), "1")})
	return c
}

func (g generator) pod(n int, namespace string) *corev1.Pod {
	spec := corev1.PodSpec{NodeSelector: g.selector(), Tolerations: g.tolerations(2), Containers: []corev1.Container{g.container("main")}}
	if g.oneIn(4) {
		spec.InitContainers = []corev1.Container{g.container("init")}
	}
	main := &spec.Containers[0]
	switch g.IntN(24) {
	case 0:
		main.SecurityContext = &corev1.SecurityContext{Privileged: new(true)}
	case 1:
		spec.HostNetwork, main.Ports = true, []corev1.ContainerPort{{ContainerPort: 80}}
	case 2:
		spec.Volumes = []corev1.Volume{{Name: "host", VolumeSource: corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/"}}}}
	case 3:
		spec.Volumes = []corev1.Volume{{Name: "scratch"}}
	case 4:
		main.SecurityContext.RunAsUser = new(int64(0))
	case 5:
		// Whether these two meet the baseline depends on the edition.
		spec.SecurityContext = &corev1.PodSecurityContext{Sysctls: []corev1.Sysctl{{Name: "net.ipv4.tcp_keepalive_time", Value: "1"}}}
	case 6:
		main.LivenessProbe = &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Host: "db", Port: intstr.FromInt32(80)}}}
	case 7:
		if g.release.GateOn(release.PodSecurityGate, nil) {
			spec.HostPID, spec.RuntimeClassName = true, new(sandbox)
		}
	}
	return &corev1.Pod{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprintf("pod-%d", n)}, Spec: spec,
	}
}
