package admission

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/webhook"
)

// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch;create;delete

// NewStore returns the function with which the webhook stores a first revision, on any replica.
func NewStore(mgr manager.Manager) webhook.Store {
	r := &reconciler{
		Loader: snapshot.Loader{Cache: mgr.GetCache(), Live: mgr.GetAPIReader()}, client: mgr.GetClient(), memory: memory{tenants: map[client.ObjectKey]remembered{}},
	}
	return func(ctx context.Context, resource client.ObjectKey, writes []decide.Write) error {
		w := &writer{reconciler: r, key: resource}
		_, err := w.write(ctx, writes)
		return cmp.Or(err, w.refusals.Revision)
	}
}

// create makes a record, or a ConfigMap that was deleted. One of that name has the same content, unless someone has altered it.
func (w *writer) create(ctx context.Context, configMap *corev1.ConfigMap) error {
	err := w.storeConfigMap(ctx, false, configMap)
	if err != nil && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return err
	}
	w.memory.update(w.key, func(m *remembered) { delete(m.deleted, configMap.Name) })
	return nil
}

func (w *writer) store(ctx context.Context, r decide.StoreFiles) error {
	if secret := r.Secret(); secret != nil {
		if _, err := w.createOrGet(ctx, r.Known, secret, snapshot.Metadata(snapshot.SecretGVK)); err != nil {
			return err
		}
	}
	return w.storeConfigMap(ctx, r.Known, r.ConfigMap())
}

func (w *writer) storeConfigMap(ctx context.Context, cached bool, want *corev1.ConfigMap) error {
	have := &corev1.ConfigMap{}
	if created, err := w.createOrGet(ctx, cached, want, have); created || err != nil {
		return err
	}
	sameFiles := maps.Equal(have.Data, want.Data) && maps.EqualFunc(have.BinaryData, want.BinaryData, bytes.Equal)
	_, unreadable := revision.FilesIn(have)
	if sameFiles && have.Labels[v1alpha1.RevisionLabel] == want.Labels[v1alpha1.RevisionLabel] && (unreadable == nil || revision.IsRecord(have)) {
		return nil
	}
	if !sameFiles && have.Immutable != nil && *have.Immutable {
		// Someone has replaced it with other content under the same name.
		if err := w.client.Delete(ctx, have, client.Preconditions{UID: &have.UID}); err != nil {
			return fmt.Errorf("deleting the altered ConfigMap %s: %w", want.Name, err)
		}
		_, err := w.createOrGet(ctx, false, want, have)
		return err
	}
	have.Data, have.BinaryData = want.Data, want.BinaryData
	have.Labels, have.Annotations = labels.Merge(have.Labels, want.Labels), labels.Merge(have.Annotations, want.Annotations)
	if err := w.client.Update(ctx, have); err != nil {
		return fmt.Errorf("updating ConfigMap %s: %w", want.Name, err)
	}
	return nil
}

func (w *writer) setBookmark(ctx context.Context, write decide.SetBookmark) error {
	configMap, err := snapshot.Find[corev1.ConfigMap](ctx, w.Live, w.key.Namespace, write.ConfigMap)
	if configMap != nil && kube.Annotate(configMap, map[string]string{v1alpha1.StateAnnotation: write.Bookmark}) {
		err = w.client.Update(ctx, configMap)
	}
	if err != nil {
		return fmt.Errorf("annotating ConfigMap %s: %w", write.ConfigMap, err)
	}
	return nil
}

// createOrGet creates want unless it exists, in which case it fills have. An object without our label is revision.ErrNameTaken.
func (w *writer) createOrGet(ctx context.Context, cached bool, want, have client.Object) (created bool, err error) {
	key, kind := client.ObjectKeyFromObject(want), want.GetObjectKind().GroupVersionKind().Kind
	if !cached || w.Cache.Get(ctx, key, have) != nil {
		if err = w.client.Create(ctx, want.DeepCopyObject().(client.Object)); err == nil {
			return true, nil
		}
		if apierrors.IsAlreadyExists(err) {
			err = w.Live.Get(ctx, key, have)
		}
		if err != nil {
			return false, fmt.Errorf("creating %s %s: %w", kind, key.Name, err)
		}
	}
	if have.GetLabels()[v1alpha1.ResourceLabel] != want.GetLabels()[v1alpha1.ResourceLabel] {
		return false, fmt.Errorf("the %s %s %w", kind, key.Name, revision.ErrNameTaken)
	}
	return false, nil
}
