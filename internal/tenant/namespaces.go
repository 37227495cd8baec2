package tenant

import (
	"context"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/nodeselector"
)

// Namespace is a tenant's namespace, with only the label and the annotations that bear on node selectors.
type Namespace = metav1.PartialObjectMetadata

func trim(ns *Namespace) *Namespace {
	kept := Namespace{ObjectMeta: metav1.ObjectMeta{
		Name:            ns.Name,
		ResourceVersion: ns.ResourceVersion,
		Annotations:     only(ns.Annotations, nodeselector.NamespaceAnnotation, nodeselector.ProjectAnnotation, v1alpha1.NodeSelectorRecordAnnotation),
	}}
	if ns.Name == nodeselector.ExemptNamespace {
		kept.Labels = only(ns.Labels, corev1.LabelMetadataName)
	}
	*ns = kept
	return ns
}

func only(all map[string]string, keys ...string) map[string]string {
	var kept map[string]string
	for _, key := range keys {
		if value, ok := all[key]; ok {
			if kept == nil {
				kept = map[string]string{}
			}
			kept[key] = value
		}
	}
	return kept
}

// Follow names the namespaces whose changes matter, beside those that hold a record.
func (c *Connection) Follow(names sets.Set[string]) { c.followed.Store(&names) }

func (c *Connection) follows(ns *Namespace) bool {
	return c.followed.Load().Has(ns.Name) || metav1.HasAnnotation(ns.ObjectMeta, v1alpha1.NodeSelectorRecordAnnotation)
}

// Namespace returns one namespace. It asks the tenant when the cache has not seen it yet, or is not current.
func (c *Connection) Namespace(ctx context.Context, name string) (*Namespace, error) {
	if c.namespaces.state() == nil {
		cached, _, _ := c.namespaces.GetByKey(name)
		if ns, ok := cached.(*Namespace); ok {
			return ns, nil
		}
	}
	return c.metadata.Resource(namespaces).Get(ctx, name, metav1.GetOptions{})
}

// Namespaces returns every namespace in the cache, or why the cache is not current.
func (c *Connection) Namespaces() ([]*Namespace, error) {
	if err := c.namespaces.state(); err != nil {
		return nil, err
	}
	var all []*Namespace
	for _, cached := range c.namespaces.List() {
		if ns, ok := cached.(*Namespace); ok {
			all = append(all, ns)
		}
	}
	return all, nil
}

// ListNamespaces asks the tenant for every namespace.
func (c *Connection) ListNamespaces(ctx context.Context) ([]*Namespace, error) {
	list, err := c.namespaces.list(ctx)
	if err != nil {
		return nil, err
	}
	var all []*Namespace
	err = meta.EachListItem(list, func(ns runtime.Object) error { all = append(all, ns.(*Namespace)); return nil })
	return all, err
}

// Edit is a change to a namespace's metadata. A nil value removes its key.
type Edit struct {
	// ResourceVersion makes the edit fail if the namespace has changed since it was read.
	ResourceVersion string             `json:"resourceVersion"`
	Labels          map[string]*string `json:"labels,omitempty"`
	Annotations     map[string]*string `json:"annotations,omitempty"`
}

// EditNamespace applies an edit.
func (c *Connection) EditNamespace(ctx context.Context, name string, edit Edit) error {
	patch, err := json.Marshal(map[string]Edit{"metadata": edit})
	if err != nil {
		return err
	}
	_, err = c.metadata.Resource(namespaces).Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}
