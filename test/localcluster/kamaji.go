package localcluster

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// KamajiCRD has the few fields of Kamaji's TenantControlPlane that matter to the operator.
func KamajiCRD() (*apiextensionsv1.CustomResourceDefinition, error) {
	objects, err := ReadObjects(Path("test", "localcluster", "tenantcontrolplanes.yaml"))
	if err != nil {
		return nil, err
	}
	return objects[0].(*apiextensionsv1.CustomResourceDefinition), nil
}

type kamajiSpec struct {
	Kubernetes struct {
		Version              string   `json:"version"`
		AdmissionControllers []string `json:"admissionControllers"`
	} `json:"kubernetes"`
	ControlPlane struct {
		Deployment struct {
			Replicas  int32           `json:"replicas"`
			Volumes   []corev1.Volume `json:"additionalVolumes"`
			ExtraArgs *struct {
				APIServer []string `json:"apiServer"`
			} `json:"extraArgs"`
			Mounts struct {
				APIServer []corev1.VolumeMount `json:"apiServer"`
			} `json:"additionalVolumeMounts"`
		} `json:"deployment"`
	} `json:"controlPlane"`
}

// KamajiDeployment is what Kamaji's controller makes of a TenantControlPlane. Its own flags come first and sorted, and then
// the extra ones in their order. With no extraArgs at all, it keeps those that the Deployment has, which are given.
func KamajiDeployment(tcp *unstructured.Unstructured, present ...string) (*appsv1.Deployment, error) {
	var object struct {
		Spec kamajiSpec `json:"spec"`
	}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(tcp.Object, &object); err != nil {
		return nil, err
	}
	kubernetes, spec := object.Spec.Kubernetes, object.Spec.ControlPlane.Deployment
	d := Deployment(tcp.GetNamespace(), tcp.GetName(), "1.34")
	d.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(tcp, tcp.GroupVersionKind())}
	d.Spec.Replicas = &spec.Replicas
	pod := &d.Spec.Template.Spec
	c := &pod.Containers[0]
	c.Image, c.VolumeMounts, pod.Volumes = "registry.k8s.io/kube-apiserver:"+kubernetes.Version, spec.Mounts.APIServer, spec.Volumes
	const enable = "--enable-admission-plugins="
	isEnable := func(arg string) bool { return strings.HasPrefix(arg, enable) }
	c.Args = []string{enable + strings.Join(kubernetes.AdmissionControllers, ",")}
	if spec.ExtraArgs != nil {
		c.Args = append(c.Args, slices.DeleteFunc(spec.ExtraArgs.APIServer, isEnable)...)
	} else {
		c.Args = slices.Sorted(slices.Values(append(c.Args, slices.DeleteFunc(slices.Clone(present), isEnable)...)))
	}
	pod.Containers = append(pod.Containers, corev1.Container{Name: "kube-scheduler", Image: "registry.k8s.io/kube-scheduler:" + kubernetes.Version})
	return d, nil
}
