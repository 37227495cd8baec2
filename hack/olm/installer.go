package main

import (
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const installerName = packageName + "-installer"

// installer returns the ClusterRole and the Role of the account with which OLM v1, before 1.11, installs the bundle.
func installer(in *installation) []any {
	names := map[schema.GroupResource][]string{
		{Group: "apps", Resource: "deployments"}: {in.deployment.Name},
		{Resource: "serviceaccounts"}:            {in.deployment.Spec.Template.Spec.ServiceAccountName},
	}
	for _, object := range in.objects {
		resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind()) // Right for the few kinds that a bundle holds.
		names[resource.GroupResource()] = append(names[resource.GroupResource()], object.GetName())
	}
	// OLM names the operator's roles after a hash of their rules, and an upgrade deletes those of any earlier version.
	names[rbacv1.Resource("clusterroles")], names[rbacv1.Resource("clusterrolebindings")] = nil, nil

	var cluster, namespace []rbacv1.PolicyRule
	for _, resource := range slices.SortedFunc(maps.Keys(names), byName) {
		// OLM watches each kind in the whole cluster. RBAC cannot limit create to a name.
		cluster = append(cluster, rule(resource, nil, "list", "watch"))
		writes := []rbacv1.PolicyRule{rule(resource, nil, "create"), rule(resource, names[resource], "delete", "get", "patch")}
		if resource.Group == rbacv1.GroupName || resource.Resource == "customresourcedefinitions" {
			cluster = append(cluster, writes...)
		} else {
			namespace = append(namespace, writes...)
		}
	}
	// Some clusters require this of whoever sets an owner reference.
	cluster = append(cluster, rule(schema.GroupResource{Group: "olm.operatorframework.io", Resource: "clusterextensions/finalizers"}, []string{packageName}, "update"))

	// Nobody may grant what they lack. OLM makes a ClusterRole of the operator's Role too.
	granted := slices.Concat(in.clusterRole.Rules, in.role.Rules)
	for _, role := range in.otherRoles {
		granted = append(granted, role.Rules...)
	}
	kind := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	named := metav1.ObjectMeta{Name: installerName}
	return []any{
		rbacv1.ClusterRole{TypeMeta: kind("ClusterRole"), ObjectMeta: named, Rules: append(cluster, granted...)},
		rbacv1.Role{TypeMeta: kind("Role"), ObjectMeta: metav1.ObjectMeta{Name: installerName, Namespace: in.namespace}, Rules: namespace},
	}
}

func rule(resource schema.GroupResource, names []string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{resource.Group}, Resources: []string{resource.Resource}, ResourceNames: names, Verbs: verbs}
}

func byName(a, b schema.GroupResource) int { return strings.Compare(a.String(), b.String()) }
