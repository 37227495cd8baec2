package harness

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const (
	// quietRounds is how many rounds must find the operator quiet after its last write. Each takes turns with the operator
	// in this process and at the API server, so a busy machine slows both alike, which a fixed sleep would not allow for.
	quietRounds = 5
	// putOff is how long the operator puts work off: after a conflict, or to count a profile's tenants.
	putOff = time.Second
)

// WaitUntilIdle waits until the operator has seen every change so far in these namespaces of the management cluster, and
// has nothing left to do about them. With no namespace it waits for the whole cluster, and so for the profiles too.
//
// It judges from outside, by the operator's cache and its requests to the management cluster. That says nothing of other
// controllers, of work inside a tenant, or of a timer of more than a second, so wait for their effect first.
func (o *Operator) WaitUntilIdle(t testing.TB, namespaces ...string) {
	t.Helper()
	o.HoldsUntilIdle(t, func() error { return nil }, namespaces...)
}

// HoldsUntilIdle is WaitUntilIdle, and fails the test if check returns an error during the wait or after it.
func (o *Operator) HoldsUntilIdle(t testing.TB, check func() error, namespaces ...string) {
	t.Helper()
	began, last := time.Now(), o.traffic.in(namespaces)
	for quiet := 0; quiet < quietRounds; {
		time.Sleep(pollInterval)
		hasProfiles, behind := o.caughtUp(t.Context(), namespaces)
		now := o.traffic.in(namespaces)
		busy := errors.Join(behind, now.busySince(last))
		if hasProfiles && min(time.Since(began), time.Since(now.lastTenantWrite)) < putOff {
			busy = errors.Join(busy, errors.New("a profile may be about to count its tenants"))
		}
		// A read only keeps its own round from counting, since a crash loop causes reads for ever.
		if now.lastWrite.After(last.lastWrite) {
			quiet = 0
		} else if busy == nil {
			quiet++
		}
		last = now
		Must(t, check())
		if busy != nil && time.Since(began) > Timeout {
			t.Fatalf("after %s: %v", Timeout, busy)
		}
	}
}

// caughtUp fails unless the operator's cache has what the server has, and every spec has been answered in its status.
func (o *Operator) caughtUp(ctx context.Context, namespaces []string) (hasProfiles bool, err error) {
	o.mu.Lock()
	mgr, running := o.manager, o.stop != nil
	o.mu.Unlock()
	if !running {
		return false, errors.New("the operator is not running")
	}
	stored, err := read(ctx, o.cluster.Client, namespaces)
	if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) { // A kind whose CRD is gone has nothing more to deliver.
		return false, nil
	} else if err != nil {
		return false, err
	}
	cached, err := read(ctx, mgr.GetCache(), namespaces)
	if err != nil {
		return false, err
	}
	if !maps.Equal(stored.versions, cached.versions) {
		return stored.hasProfiles, errors.New("the operator's cache is behind")
	}
	return stored.hasProfiles, stored.unanswered
}

// resources are the operator's own, as one reader has them.
type resources struct {
	versions    map[types.UID]string
	unanswered  error
	hasProfiles bool
}

func (r *resources) add(object client.Object, observedGeneration int64) {
	r.versions[object.GetUID()] = object.GetResourceVersion()
	if observedGeneration != object.GetGeneration() && object.GetDeletionTimestamp() == nil {
		r.unanswered = fmt.Errorf("generation %d of %s has not been observed", object.GetGeneration(), client.ObjectKeyFromObject(object))
	}
}

// read takes the ClusterAdmissions of some namespaces, or with none, those of the whole cluster and the profiles.
func read(ctx context.Context, from client.Reader, namespaces []string) (resources, error) {
	found := resources{versions: map[types.UID]string{}}
	if len(namespaces) == 0 {
		var profiles v1alpha1.AdmissionProfileList
		if err := from.List(ctx, &profiles); err != nil {
			return found, err
		}
		// The upgrade test builds this against the operator of format 1 too, which has no such kind.
		var revisions metav1.PartialObjectMetadataList
		revisions.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("AdmissionProfileRevisionList"))
		if err := from.List(ctx, &revisions); err != nil && !meta.IsNoMatchError(err) {
			return found, err
		}
		for _, profile := range profiles.Items {
			found.add(&profile, profile.Status.ObservedGeneration)
		}
		for _, revision := range revisions.Items {
			found.versions[revision.UID] = revision.ResourceVersion
		}
		found.hasProfiles, namespaces = len(profiles.Items) > 0, []string{""}
	}
	for _, namespace := range namespaces {
		var list v1alpha1.ClusterAdmissionList
		if err := from.List(ctx, &list, client.InNamespace(namespace)); err != nil {
			return found, err
		}
		for _, ca := range list.Items {
			found.add(&ca, ca.Status.ObservedGeneration)
		}
	}
	return found, nil
}
