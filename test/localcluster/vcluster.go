package localcluster

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// VCluster returns the outline of the pod that vCluster's chart makes, which can only be simulated, and the Secret with its
// values. The extra arguments are a list in YAML.
func VCluster(name, extraArgs string) (corev1.PodSpec, *corev1.Secret) {
	values := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "vc-config-" + name},
		Data:       map[string][]byte{"config.yaml": []byte("controlPlane: {distro: {k8s: {apiServer: {enabled: true, extraArgs: " + extraArgs + "}}}}\n")},
	}
	return corev1.PodSpec{
		Volumes:        []corev1.Volume{{Name: "vcluster-config", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: values.Name}}}},
		InitContainers: []corev1.Container{{Name: "kubernetes", Image: "registry.example/loft-sh/kubernetes:v1.34.0"}},
		Containers: []corev1.Container{{
			Name: "syncer", Image: "registry.example/loft-sh/vcluster-pro:0.36.1",
			VolumeMounts:   []corev1.VolumeMount{{Name: "vcluster-config", MountPath: "/var/lib/vcluster"}},
			ReadinessProbe: Deployment("", name, "").Spec.Template.Spec.Containers[0].ReadinessProbe,
		}},
	}, values
}
