package localcluster

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	// OperatorNamespace is the operator's own namespace.
	OperatorNamespace = "clusteradmission-system"

	// The guard asks what the operator may do only if that runs as a ServiceAccount.
	operatorUser = "system:serviceaccount:" + OperatorNamespace + ":clusteradmission-manager"
)

// OperatorConfig creates the operator's namespace, the guard's owner and the roles in config/rbac/role.yaml, and returns the
// credentials of a user who has those roles and no others.
func (c *Cluster) OperatorConfig(ctx context.Context) (*rest.Config, error) {
	roles, err := ReadObjects(Path("config", "rbac", "role.yaml"))
	if err != nil {
		return nil, err
	}
	objects := []client.Object{
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: OperatorNamespace}},
		&rbacv1.ClusterRole{ObjectMeta: metav1.ObjectMeta{Name: "clusteradmission-guard"}},
	}
	var granted []authorizationv1.ResourceAttributes
	for _, object := range roles {
		meta := metav1.ObjectMeta{Name: object.GetName()}
		subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: operatorUser}}
		switch role := object.(type) {
		case *rbacv1.ClusterRole:
			ref := rbacv1.RoleRef{Kind: "ClusterRole", Name: role.Name}
			objects = append(objects, role, &rbacv1.ClusterRoleBinding{ObjectMeta: meta, RoleRef: ref, Subjects: subjects})
			granted = append(granted, example(role.Rules[0], ""))
		case *rbacv1.Role:
			role.Namespace, meta.Namespace = OperatorNamespace, OperatorNamespace
			ref := rbacv1.RoleRef{Kind: "Role", Name: role.Name}
			objects = append(objects, role, &rbacv1.RoleBinding{ObjectMeta: meta, RoleRef: ref, Subjects: subjects})
			granted = append(granted, example(role.Rules[0], OperatorNamespace))
		}
	}
	for _, object := range objects {
		if err := c.Client.Create(ctx, object); client.IgnoreAlreadyExists(err) != nil {
			return nil, fmt.Errorf("grant the operator's roles: %w", err)
		}
	}
	for _, request := range granted {
		if err := c.waitUntilAllowed(ctx, request); err != nil {
			return nil, fmt.Errorf("wait for the operator's roles: %w", err)
		}
	}
	return c.AddUser(operatorUser)
}

// example is one request that a rule allows.
func example(rule rbacv1.PolicyRule, namespace string) authorizationv1.ResourceAttributes {
	request := authorizationv1.ResourceAttributes{Namespace: namespace, Verb: rule.Verbs[0], Group: rule.APIGroups[0], Resource: rule.Resources[0]}
	if len(rule.ResourceNames) > 0 {
		request.Name = rule.ResourceNames[0]
	}
	return request
}

// waitUntilAllowed waits for the authorizer, which reads roles from a cache.
func (c *Cluster) waitUntilAllowed(ctx context.Context, request authorizationv1.ResourceAttributes) error {
	return wait.PollUntilContextTimeout(ctx, 20*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		review := &authorizationv1.SubjectAccessReview{
			Spec: authorizationv1.SubjectAccessReviewSpec{User: operatorUser, ResourceAttributes: &request},
		}
		err := c.Client.Create(ctx, review)
		return review.Status.Allowed, err
	})
}

// ReadObjects reads a YAML file of objects whose kinds are in Scheme.
func ReadObjects(file string) ([]client.Object, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	documents := yaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
	decoder := serializer.NewCodecFactory(Scheme, serializer.EnableStrict).UniversalDeserializer()
	var objects []client.Object
	for {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		object, _, err := decoder.Decode(document, nil, nil)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		objects = append(objects, object.(client.Object))
	}
}
