// Package snapshot reads what package decide needs. The functions take any reader, and the Loader is the operator's way
// of putting them together.
package snapshot

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
)

// +kubebuilder:rbac:groups="",resources=namespaces,verbs=get;list;watch
// +kubebuilder:rbac:groups="",resources=pods/log,verbs=get

// logTimeout keeps a rollback from waiting for a node that does not answer.
const logTimeout = 8 * time.Second

// Loader reads for the operator. Control planes, pods and Secrets come from the server each time: a fleet's would be most
// of the operator's memory, a stale control plane would look like drift, and Ready must never rest on stale pods.
type Loader struct {
	// Cache needs the indexes of AddIndexes.
	Cache, Live client.Reader
	Logs        corev1client.PodsGetter
}

// Load makes the snapshot of a resource, which is nil if it is gone. Deleted are the revisions, by name, whose
// ConfigMaps were seen to go while they were in use.
func (l Loader) Load(ctx context.Context, key client.ObjectKey, ca *v1alpha1.ClusterAdmission, deleted map[string]revision.Revision) (s decide.Snapshot, err error) {
	s.Resource = ca
	if s.Stored, err = l.storedOf(ctx, key); err != nil || ca == nil || ca.Spec.Suspend {
		return s, err
	}
	if err := l.former(ctx, &s); err != nil || ca.DeletionTimestamp != nil {
		return s, err
	}
	if err := l.controlPlane(ctx, &s); err != nil {
		return s, err
	}
	if s.ControlPlane != nil || ca.Spec.ControlPlane == nil {
		if err := l.revisions(ctx, &s, deleted); err != nil {
			return s, err
		}
	}
	if err := l.Settings(ctx, &s); err != nil || s.Replicas == nil {
		return s, err
	}
	s.Pods, err = Pods(ctx, l.Live, s.ControlPlane, s.Replicas)
	s.FatalLines = l.fatalLines(ctx, &s)
	return s, err
}

// Settings reads what the resource's settings are merged with and rendered from.
func (l Loader) Settings(ctx context.Context, s *decide.Snapshot) error {
	if err := l.Profiles(ctx, s); err != nil {
		return err
	}
	return readSecrets(ctx, l.Live, s, s.AllSecretRefs())
}

// Profiles reads the profiles and their revisions, and what they select the resource by.
func (l Loader) Profiles(ctx context.Context, s *decide.Snapshot) error {
	catalog, err := Catalog(ctx, l.Cache)
	if s.Profiles, s.ProfileRevisions = catalog.Profiles, catalog.ProfileRevisions; err != nil || len(s.Profiles) == 0 {
		return err
	}
	namespace := Metadata(NamespaceGVK)
	err = cacheFirst{l.Cache, l.Live}.Get(ctx, client.ObjectKey{Name: s.Resource.Namespace}, namespace)
	s.NamespaceLabels = namespace.Labels
	return err
}

// former reads the control plane that the resource has to let go of, if there is one, and what may be going with it.
func (l Loader) former(ctx context.Context, s *decide.Snapshot) (err error) {
	ref := decide.Leaves(s.Resource)
	if ref == nil {
		return nil
	}
	namespace := Metadata(NamespaceGVK)
	if err := l.Live.Get(ctx, client.ObjectKey{Name: s.Resource.Namespace}, namespace); err != nil {
		return err
	}
	s.NamespaceIsGoing = namespace.DeletionTimestamp != nil
	if s.ResourceCRDIsGoing, err = CRDIsGoing(ctx, l.Live, "clusteradmissions"); err != nil {
		return err
	}
	if s.Former, err = ControlPlane(ctx, l.Live, s.Resource.Namespace, *ref); s.Former == nil {
		return err
	}
	if replicas := s.Former.Replicas(); replicas != nil && replicas.Renews != nil {
		s.FormerPods, err = Pods(ctx, l.Live, s.Former, replicas)
	}
	return err
}

func (l Loader) controlPlane(ctx context.Context, s *decide.Snapshot) (err error) {
	spec := s.Resource.Spec.ControlPlane
	if spec == nil {
		return nil
	}
	if s.ControlPlane, err = ControlPlane(ctx, l.Live, s.Resource.Namespace, spec.ControlPlaneRef); s.ControlPlane == nil {
		return err
	}
	if s.Rivals, err = Claimants(ctx, l.Cache, s.Resource.Namespace, spec.Name); err != nil {
		return err
	}
	s.Replicas, err = Replicas(ctx, l.Live, s.ControlPlane)
	return err
}

// fatalLines reads the last words of the API servers that crash-loop with a revision that can still fail.
func (l Loader) fatalLines(ctx context.Context, s *decide.Snapshot) map[string]string {
	ca := s.Resource
	if !s.MayFail(time.Now()) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	lines := map[string]string{}
	for _, crash := range rollout.Crashes(s.Pods, revision.Name(ca.Name, ca.Status.MountedRevision)) {
		// Some releases print their whole usage, or every goroutine, after the fatal line.
		options := &corev1.PodLogOptions{Container: crash.Container, Previous: crash.Restarted, TailLines: new(int64(2000)), LimitBytes: new(int64(1 << 20))}
		log, err := l.Logs.Pods(ca.Namespace).GetLogs(crash.Pod, options).DoRaw(ctx)
		if err != nil {
			log = nil
		}
		lines[crash.Pod] = rollout.LastWords(string(log), crash.TerminationMessage)
	}
	return lines
}

func (l Loader) revisions(ctx context.Context, s *decide.Snapshot, deleted map[string]revision.Revision) (err error) {
	from, names := cacheFirst{l.Cache, l.Live}, s.RevisionNames()
	if s.Revisions, err = Revisions(ctx, from, s.Resource.Namespace, names...); err != nil {
		return err
	}
	for name, r := range deleted {
		if slices.Contains(names, name) {
			s.Revisions[name], s.Deleted = r, append(s.Deleted, r)
		}
	}
	return DropIncomplete(ctx, from, s.Revisions)
}

func (l Loader) storedOf(ctx context.Context, resource client.ObjectKey) (stored []decide.StoredRevision, err error) {
	objects, err := StoredRevisions(ctx, l.Cache, resource.Namespace)
	for _, object := range objects {
		if id, ok := revision.Of(resource.Name, object); ok {
			stored = append(stored, decide.StoredRevision{ID: id, Object: object})
		}
	}
	return stored, err
}

// cacheFirst asks the server for an object that the cache lacks, which may only be too new for it.
type cacheFirst struct {
	client.Reader
	live client.Reader
}

func (r cacheFirst) Get(ctx context.Context, key client.ObjectKey, object client.Object, opts ...client.GetOption) error {
	if err := r.Reader.Get(ctx, key, object, opts...); !apierrors.IsNotFound(err) {
		return err
	}
	return r.live.Get(ctx, key, object, opts...)
}
