package simulation

import (
	"errors"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/wave"
)

var errDenied = apierrors.NewForbidden(schema.GroupResource{}, name, errors.New("a policy denies it"))

// A fault is what goes wrong at one write of a reconcile.
type fault struct {
	at   int
	kind string
}

const (
	dies       = "the operator dies"
	refused    = "it is refused"
	ownerFirst = "the owner writes first"
)

// restart has the leader forget all that it had in memory.
func (c *cluster) restart() {
	c.limiter = wave.NewLimiter(c.fleetLimit)
	for _, w := range c.tenants {
		w.repairs, w.slotTaken = nil, false
		w.settle(false)
	}
}

func (c *cluster) fleet() wave.Fleet {
	f := wave.Fleet{Catalog: c.Catalog, Namespaces: map[string]map[string]string{}}
	for _, w := range c.tenants {
		if f.Namespaces[w.key.Namespace] = w.labels; w.resource != nil {
			f.Resources = append(f.Resources, *w.resource)
		}
	}
	return f
}

// count reconciles each profile, and reports whether that changed one. If it is cut short, no status is written.
func (c *cluster) count(cutShort bool) (changed bool) {
	for i := range c.Profiles {
		p := &c.Profiles[i]
		next := wave.Next(p.DeepCopy(), c.fleet(), c.now)
		revisions := slices.DeleteFunc(slices.Clone(c.ProfileRevisions), func(r v1alpha1.AdmissionProfileRevision) bool {
			return slices.ContainsFunc(next.Prune, func(pruned *v1alpha1.AdmissionProfileRevision) bool { return pruned.Name == r.Name })
		})
		if next.Create != nil {
			revisions = append(revisions, *next.Create)
		}
		c.ProfileRevisions = revisions
		changed = changed || p.Annotations[v1alpha1.StateAnnotation] != next.State || !equality.Semantic.DeepEqual(p.Status, next.Status)
		if metav1.SetMetaDataAnnotation(&p.ObjectMeta, v1alpha1.StateAnnotation, next.State); next.Unpin {
			delete(p.Annotations, v1alpha1.PinAnnotation)
		}
		if !cutShort {
			p.Status = next.Status
		}
	}
	return changed
}

func (w *world) settle(waits bool) {
	status := &v1alpha1.ClusterAdmissionStatus{}
	if w.resource != nil {
		status = &w.resource.Status
	}
	w.limiter.Settle(w.key, status, waits, w.now)
}

func (w *world) load() decide.Snapshot {
	s := decide.Snapshot{
		Resource: w.resource.DeepCopy(), Revisions: maps.Clone(w.configMaps), Repairs: w.repairs, Failures: w.limiter.Failures(),
		Profiles: w.Profiles, ProfileRevisions: w.ProfileRevisions, NamespaceLabels: w.labels,
		ControlPlane: w.controlPlane(), Replicas: w.controlPlane().Replicas(), Pods: slices.Clone(w.pods), FatalLines: map[string]string{},
	}
	for _, stored := range slices.Sorted(maps.Keys(w.configMaps)) {
		s.Stored = append(s.Stored, decide.StoredRevision{ID: w.configMaps[stored].ID, Object: &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: stored}}})
	}
	if w.resource != nil {
		if decide.Leaves(w.resource) != nil {
			s.Former = s.ControlPlane
		}
		for _, p := range w.pods {
			if isFatal(&p.Spec) {
				s.FatalLines[p.Name] = "Error: enable-admission-plugins plugin is unknown"
			}
		}
	}
	return s
}

// reconcile makes the writes of the decisions on one snapshot, and checks the promises after each. It reports whether any
// changed what is stored.
func (w *world) reconcile(f fault) (changed bool) {
	s, made := w.load(), 0
	defer func() { w.settle(s.Refused.Slot != "") }()
decisions:
	for {
		for _, write := range decide.Next(s, w.now).Writes {
			if made++; made == f.at && f.kind == dies {
				w.restart()
				return changed
			} else if made == f.at && f.kind == ownerFirst {
				w.ownerWrites(true)
			}
			if w.refuses(write, &s.Refused, made >= f.at && f.kind == refused) {
				continue decisions
			}
			if set, ok := write.(decide.SetControlPlane); ok && set.From.Object().GetResourceVersion() != w.deployment.ResourceVersion && differ(set) {
				return true // The optimistic lock.
			}
			w.watch(w, write, s)
			changed = w.apply(write) || changed
			w.check()
		}
		return changed
	}
}

func differ(set decide.SetControlPlane) bool {
	from, to := set.From.Object(), set.To.Object()
	return controlplane.Restarts(set.From, set.To) || !maps.Equal(from.GetAnnotations(), to.GetAnnotations()) || !maps.Equal(from.GetLabels(), to.GetLabels())
}

func (w *world) refuses(write decide.Write, refusals *decide.Refusals, denied bool) bool {
	switch write := write.(type) {
	case decide.StoreRevision:
		if _, exists := w.configMaps[write.Name()]; denied && !exists {
			refusals.Revision = errDenied
			return true
		}
	case decide.SetControlPlane:
		if denied && differ(write) {
			refusals.ControlPlane = errDenied
			return true
		}
	case decide.TakeSlot:
		admitted, why := w.limiter.Admit(w.key, write.Limits)
		refusals.Slot = why
		return !admitted
	}
	return false
}

func (w *world) apply(write decide.Write) (changed bool) {
	switch write := write.(type) {
	case decide.StoreRevision:
		_, existed := w.configMaps[write.Name()]
		if !existed {
			w.configMaps[write.Name()] = write.Revision
		}
		return !existed
	case decide.StoreProfileRevision:
		w.ProfileRevisions = append(slices.Clip(w.ProfileRevisions), *write.AdmissionProfileRevision)
		return true
	case decide.SetMemo:
		r := w.configMaps[write.ConfigMap]
		changed, r.Memo = r.Memo != write.Memo, write.Memo
		w.configMaps[write.ConfigMap] = r
	case decide.Unpin:
		delete(w.resource.Annotations, v1alpha1.PinAnnotation)
		return true
	case decide.SetFinalizer:
		changed = write.Present != (len(w.resource.Finalizers) > 0)
		if w.resource.Finalizers = nil; write.Present {
			w.resource.Finalizers = []string{v1alpha1.Finalizer}
		}
		w.collectResource()
	case decide.SetStatus:
		changed = !equality.Semantic.DeepEqual(w.resource.Status, write.ClusterAdmissionStatus)
		w.resource.Status = write.ClusterAdmissionStatus
	case decide.SetControlPlane:
		if changed = differ(write); changed {
			w.store(write.To.Object().(*appsv1.Deployment))
		}
	case decide.SetRepairs:
		w.repairs = write.Repairs
	case decide.Prune:
		for _, object := range write.Objects {
			if !slices.Contains(w.mounted(), object.Name) && len(deployment.Kind.Holders[0].Holds(w.deployment, []string{object.Name})) == 0 {
				delete(w.configMaps, object.Name)
				changed = true
			}
		}
	}
	return changed
}
