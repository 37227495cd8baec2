package explain

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

const tokenVolume, tokenDir = "kube-api-access-xxxxx", "/var/run/secrets/kubernetes.io/serviceaccount"

// asValidated returns the pod as a policy sees it. A policy can read any field, so it gets the defaults of the API, and what
// the plugins add that no setting bears on.
func (r *request) asValidated() *corev1.Pod {
	pod := r.Pod.DeepCopy()
	pod.SetGroupVersionKind(podKind)
	pod.Namespace, pod.Status = r.Namespace.Name, corev1.PodStatus{Phase: corev1.PodPending}
	if pod.Name == "" {
		pod.GenerateName = cmp.Or(pod.GenerateName, cmp.Or(r.Workload, "pod")+"-")
		pod.Name = pod.GenerateName + generated
	}
	spec := &pod.Spec
	spec.RestartPolicy, spec.DNSPolicy = cmp.Or(spec.RestartPolicy, corev1.RestartPolicyAlways), cmp.Or(spec.DNSPolicy, corev1.DNSClusterFirst)
	spec.SchedulerName, spec.SecurityContext = cmp.Or(spec.SchedulerName, corev1.DefaultSchedulerName), cmp.Or(spec.SecurityContext, &corev1.PodSecurityContext{})
	spec.TerminationGracePeriodSeconds = cmp.Or(spec.TerminationGracePeriodSeconds, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))
	spec.EnableServiceLinks = cmp.Or(spec.EnableServiceLinks, new(corev1.DefaultEnableServiceLinks))
	if r.isOn("Priority") && spec.PriorityClassName == "" {
		spec.Priority, spec.PreemptionPolicy = new(int32(0)), new(corev1.PreemptLowerPriority)
	}
	needsToken := false
	if r.isOn("ServiceAccount") {
		spec.ServiceAccountName = cmp.Or(spec.ServiceAccountName, spec.DeprecatedServiceAccount, "default")
		spec.DeprecatedServiceAccount = spec.ServiceAccountName
	}
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			c := &containers[i]
			if defaultContainer(c); r.isOn("AlwaysPullImages") {
				c.ImagePullPolicy = corev1.PullAlways
			}
			if r.isOn("ServiceAccount") && ptr.Deref(spec.AutomountServiceAccountToken, true) &&
				!slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool { return m.MountPath == tokenDir }) {
				c.VolumeMounts, needsToken = append(c.VolumeMounts, corev1.VolumeMount{Name: tokenVolume, MountPath: tokenDir, ReadOnly: true}), true
			}
		}
	}
	if needsToken {
		spec.Volumes = append(spec.Volumes, corev1.Volume{Name: tokenVolume, VolumeSource: corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
			Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{Path: "token"}}},
		}}})
	}
	return pod
}

func defaultContainer(c *corev1.Container) {
	name, _, byDigest := strings.Cut(c.Image, "@")
	_, tag, tagged := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	if tag == "latest" || !tagged && !byDigest {
		c.ImagePullPolicy = cmp.Or(c.ImagePullPolicy, corev1.PullAlways)
	}
	c.ImagePullPolicy = cmp.Or(c.ImagePullPolicy, corev1.PullIfNotPresent)
	c.TerminationMessagePath = cmp.Or(c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	c.TerminationMessagePolicy = cmp.Or(c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	for i := range c.Ports {
		c.Ports[i].Protocol = cmp.Or(c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for _, probe := range []*corev1.Probe{c.LivenessProbe, c.ReadinessProbe, c.StartupProbe} {
		if probe == nil {
			continue
		}
		probe.TimeoutSeconds, probe.PeriodSeconds = cmp.Or(probe.TimeoutSeconds, 1), cmp.Or(probe.PeriodSeconds, 10)
		probe.SuccessThreshold, probe.FailureThreshold = cmp.Or(probe.SuccessThreshold, 1), cmp.Or(probe.FailureThreshold, 3)
		if get := probe.HTTPGet; get != nil {
			get.Path, get.Scheme = cmp.Or(get.Path, "/"), cmp.Or(get.Scheme, corev1.URISchemeHTTP)
		}
	}
	for resource, limit := range c.Resources.Limits {
		if _, requested := c.Resources.Requests[resource]; !requested {
			if c.Resources.Requests == nil {
				c.Resources.Requests = corev1.ResourceList{}
			}
			c.Resources.Requests[resource] = limit
		}
	}
}
