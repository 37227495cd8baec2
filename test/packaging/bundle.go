// Package packaging reads the OLM bundle for the tests, and says what OLM would make of it.
package packaging

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/test/localcluster"
)

// Bundle is the content of bundle/manifests.
type Bundle struct {
	// Examples are the ClusterServiceVersion's examples, as a JSON list.
	Examples string
	// Strategy is its install strategy.
	Strategy Strategy
	// Others are the objects beside it.
	Others []*unstructured.Unstructured
}

// Strategy is the install strategy of a ClusterServiceVersion.
type Strategy struct {
	Deployments []struct {
		Name string                `json:"name"`
		Spec appsv1.DeploymentSpec `json:"spec"`
	} `json:"deployments"`
	ClusterPermissions []Permission `json:"clusterPermissions"`
	Permissions        []Permission `json:"permissions"`
}

// Permission is what one ServiceAccount may do.
type Permission struct {
	ServiceAccountName string              `json:"serviceAccountName"`
	Rules              []rbacv1.PolicyRule `json:"rules"`
}

// ReadBundle reads the bundle of this checkout.
func ReadBundle() (*Bundle, error) {
	paths, err := filepath.Glob(localcluster.Path("bundle", "manifests", "*.yaml"))
	if err != nil {
		return nil, err
	}
	objects, err := ReadObjects(paths...)
	if err != nil {
		return nil, err
	}
	var csv struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     struct {
			Install struct {
				Spec Strategy `json:"spec"`
			} `json:"install"`
		} `json:"spec"`
	}
	var others []*unstructured.Unstructured
	for _, object := range objects {
		if object.GetKind() != "ClusterServiceVersion" {
			others = append(others, object)
		} else if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &csv); err != nil {
			return nil, err
		}
	}
	if len(csv.Spec.Install.Spec.Deployments) != 1 {
		return nil, errors.New("the bundle has no ClusterServiceVersion with one Deployment: run `make bundle`")
	}
	return &Bundle{Examples: csv.Metadata.Annotations["alm-examples"], Strategy: csv.Spec.Install.Spec, Others: others}, nil
}

// Pod returns the template of the operator's pod.
func (b *Bundle) Pod() *corev1.PodTemplateSpec { return &b.Strategy.Deployments[0].Spec.Template }

// Objects returns what installs the bundle without OLM, in order, starting with a namespace that enforces the
// restricted Pod Security level.
func (b *Bundle) Objects(namespace string) []client.Object {
	account := b.Pod().Spec.ServiceAccountName
	meta := metav1.ObjectMeta{Name: account, Namespace: namespace}
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: account, Namespace: namespace}}
	deployment := b.Strategy.Deployments[0]

	objects := []client.Object{&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name:   namespace,
		Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}}
	for _, other := range b.Others {
		object := other.DeepCopy()
		object.SetNamespace(namespace) // The server drops it from those that are cluster-scoped.
		objects = append(objects, object)
	}
	return append(objects,
		&corev1.ServiceAccount{ObjectMeta: meta},
		&rbacv1.ClusterRole{ObjectMeta: meta, Rules: rulesOf(account, b.Strategy.ClusterPermissions)},
		&rbacv1.ClusterRoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: account}},
		&rbacv1.Role{ObjectMeta: meta, Rules: rulesOf(account, b.Strategy.Permissions)},
		&rbacv1.RoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: account}},
		&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: deployment.Name, Namespace: namespace}, Spec: *deployment.Spec.DeepCopy()},
	)
}

// rulesOf returns the rules that the permissions give to one ServiceAccount.
func rulesOf(account string, permissions []Permission) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, permission := range permissions {
		if permission.ServiceAccountName == account {
			rules = append(rules, permission.Rules...)
		}
	}
	return rules
}

// ReadObjects reads every document of some YAML files.
func ReadObjects(paths ...string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(data)); ; {
			var object *unstructured.Unstructured
			if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			if object != nil {
				objects = append(objects, object)
			}
		}
	}
	return objects, nil
}
