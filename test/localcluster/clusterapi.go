package localcluster

import (
	"context"
	"errors"
	"maps"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// ClusterAPICRD has the few fields of a KamajiControlPlane that matter to the operator, in one API version.
func ClusterAPICRD(version string) (*apiextensionsv1.CustomResourceDefinition, error) {
	objects, err := ReadObjects(Path("test", "localcluster", "kamajicontrolplanes.yaml"))
	if err != nil {
		return nil, err
	}
	crd := objects[0].(*apiextensionsv1.CustomResourceDefinition)
	crd.Spec.Versions[0].Name = version
	return crd, nil
}

// copiedFields lead from a KamajiControlPlane's spec to its TenantControlPlane's.
var copiedFields = map[string]string{
	"spec.replicas":                    "spec.controlPlane.deployment.replicas",
	"spec.admissionControllers":        "spec.kubernetes.admissionControllers",
	"spec.apiServer.extraArgs":         "spec.controlPlane.deployment.extraArgs.apiServer",
	"spec.apiServer.extraVolumeMounts": "spec.controlPlane.deployment.additionalVolumeMounts.apiServer",
	"spec.deployment.extraVolumes":     "spec.controlPlane.deployment.additionalVolumes",
}

// RunClusterAPI does once what Cluster API's provider does with a KamajiControlPlane, and returns the TenantControlPlane.
// It replaces that object's labels, and adds to its annotations without ever taking one away.
func RunClusterAPI(ctx context.Context, c client.Client, kcp *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	tcp := &unstructured.Unstructured{}
	tcp.SetAPIVersion("kamaji.clastix.io/v1alpha1")
	tcp.SetKind("TenantControlPlane")
	tcp.SetNamespace(kcp.GetNamespace())
	tcp.SetName(kcp.GetName())
	if _, paused := kcp.GetAnnotations()["cluster.x-k8s.io/paused"]; paused {
		return tcp, c.Get(ctx, client.ObjectKeyFromObject(tcp), tcp)
	}
	_, err := controllerutil.CreateOrUpdate(ctx, c, tcp, func() error {
		annotations := map[string]string{}
		maps.Copy(annotations, tcp.GetAnnotations())
		maps.Copy(annotations, kcp.GetAnnotations())
		tcp.SetAnnotations(annotations)
		tcp.SetLabels(kcp.GetLabels())
		tcp.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(kcp, kcp.GroupVersionKind())})

		delete(tcp.Object, "spec")
		version, _, err := unstructured.NestedString(kcp.Object, "spec", "version")
		err = errors.Join(err, unstructured.SetNestedField(tcp.Object, "v"+strings.TrimPrefix(version, "v"), "spec", "kubernetes", "version"),
			unstructured.SetNestedStringMap(tcp.Object, nil, "spec", "controlPlane", "deployment", "extraArgs"))
		for from, to := range copiedFields {
			if value, found, _ := unstructured.NestedFieldNoCopy(kcp.Object, strings.Split(from, ".")...); found {
				err = errors.Join(err, unstructured.SetNestedField(tcp.Object, value, strings.Split(to, ".")...))
			}
		}
		return err
	})
	return tcp, err
}
