package localcluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Restore puts objects straight into the management cluster's etcd, as restoring a backup of it does. Unlike a create,
// that keeps their UIDs, generations, times, managedFields and status, and passes no admission or validation.
func (c *Cluster) Restore(ctx context.Context, objects []*unstructured.Unstructured) error {
	return c.restore(ctx, "/registry", objects)
}

// Restore is Cluster.Restore for a tenant cluster.
func (t *Tenant) Restore(ctx context.Context, objects []*unstructured.Unstructured) error {
	return t.etcd.restore(ctx, "/"+t.id, objects)
}

func (e *Etcd) restore(ctx context.Context, prefix string, objects []*unstructured.Unstructured) error {
	for _, object := range objects {
		// An API server reads JSON from etcd for every kind, also for those that it writes as protobuf.
		value, err := object.MarshalJSON()
		if err == nil {
			err = e.put(ctx, path.Join(prefix, storageKey(object)), value)
		}
		if err != nil {
			return fmt.Errorf("restore %s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

// storageKey is right for custom resources, and for the built-in kinds that are stored under their plural name.
func storageKey(object *unstructured.Unstructured) string {
	resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	if !strings.Contains(resource.Group, ".") || strings.HasSuffix(resource.Group, ".k8s.io") {
		resource.Group = ""
	}
	return path.Join(resource.Group, resource.Resource, object.GetNamespace(), object.GetName())
}

// put uses etcd's JSON gateway, which spares the tests its client library.
func (e *Etcd) put(ctx context.Context, key string, value []byte) error {
	body, err := json.Marshal(struct {
		Key   []byte `json:"key"`
		Value []byte `json:"value"`
	}{[]byte(key), value})
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.server.URL.JoinPath("v3", "kv", "put").String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		return fmt.Errorf("etcd answered %s: %s", response.Status, reply)
	}
	return err
}
