package main

import (
	"errors"
	"fmt"
	"io"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// managerName is the name of the manager's Deployment, ServiceAccount, roles and bindings.
const managerName = packageName + "-manager"

// An installation is what config/default builds to, sorted by where OLM wants it.
type installation struct {
	// namespace is where the shipped installers put the operator. The bundle does not name it.
	namespace string

	// These go into the ClusterServiceVersion.
	deployment  appsv1.Deployment
	clusterRole rbacv1.ClusterRole
	role        rbacv1.Role
	crds        []apiextensionsv1.CustomResourceDefinition

	// These go beside it.
	objects []*unstructured.Unstructured
	// otherRoles are the ClusterRoles among them.
	otherRoles []rbacv1.ClusterRole
}

func readInstallation(manifests io.Reader) (*installation, error) {
	objects, err := readObjects(manifests)
	if err != nil {
		return nil, err
	}
	in := &installation{}
	for _, object := range objects {
		if err := in.add(object); err != nil {
			return nil, fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	if in.deployment.Name == "" {
		return nil, fmt.Errorf("standard input has no Deployment %s", managerName)
	}
	return in, nil
}

func (in *installation) add(object *unstructured.Unstructured) error {
	object.SetNamespace("") // Whoever installs the bundle chooses it.
	convert := func(into any) error {
		return runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, into)
	}

	switch kind, ofManager := object.GetKind(), object.GetName() == managerName; {
	case ofManager && kind == "Deployment":
		return convert(&in.deployment)
	case ofManager && kind == "ClusterRole":
		return convert(&in.clusterRole)
	case ofManager && kind == "Role":
		return convert(&in.role)
	case ofManager && (kind == "ServiceAccount" || kind == "ClusterRoleBinding" || kind == "RoleBinding"):
		return nil // OLM makes these from the permissions.
	case kind == "Namespace":
		in.namespace = object.GetName()
		return nil
	case kind == "CustomResourceDefinition":
		in.objects = append(in.objects, object)
		in.crds = append(in.crds, apiextensionsv1.CustomResourceDefinition{})
		return convert(&in.crds[len(in.crds)-1])
	case kind == "ClusterRole":
		in.objects = append(in.objects, object)
		in.otherRoles = append(in.otherRoles, rbacv1.ClusterRole{})
		return convert(&in.otherRoles[len(in.otherRoles)-1])
	case kind == "PodDisruptionBudget" || kind == "Service":
		in.objects = append(in.objects, object)
		return nil
	default:
		return errors.New("it has no place in the bundle: if both OLM v0 and v1 take this kind, add it in hack/olm/installation.go")
	}
}

func readObjects(r io.Reader) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLToJSONDecoder(r)
	for {
		var object *unstructured.Unstructured
		switch err := decoder.Decode(&object); {
		case errors.Is(err, io.EOF):
			return objects, nil
		case err != nil:
			return nil, err
		case object != nil:
			objects = append(objects, object)
		}
	}
}
