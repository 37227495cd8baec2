package wave

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/condition"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/rollout"
)

// tally is where a profile's tenants stand with its wanted revision.
type tally struct {
	counts
	stages []stageTally
	// started have been given their profiles, and returning have yet to be in force without a revision that is reverted.
	updated, blocked, started, returning int32
	// booted have it in force since a rollout of the wave, or since their first.
	booted int32

	lagging []v1alpha1.LaggingTenant
	// empty are the selected namespaces that have no resource.
	empty []string
}

type counts struct{ matched, ready, failed int32 }

type stageTally struct {
	v1alpha1.Stage
	counts
	// busy are those that the stage waits for, and unchecked those whose workloads are to be checked after the soak.
	awake, lacking, busy, unchecked int32
}

// byUrgency has the reasons that need attention first.
var byUrgency = []v1alpha1.Lag{
	v1alpha1.LagFailed, v1alpha1.LagUnsupported, v1alpha1.LagRefusedByTenant, v1alpha1.LagHeldBack, v1alpha1.LagPinned,
	v1alpha1.LagSuspended, v1alpha1.LagRollingOut, v1alpha1.LagQueued, v1alpha1.LagAsleep,
}

// Lagging is a profile's status.lagging without its limit.
func Lagging(p *v1alpha1.AdmissionProfile, f Fleet) []v1alpha1.LaggingTenant {
	return survey(p, &state{p.Status.Change, p.Status.WaveState}, f).lagging
}

func survey(p *v1alpha1.AdmissionProfile, s *state, f Fleet) *tally {
	t, stages, withResource := &tally{}, StagesOf(p), sets.New[string]()
	for _, stage := range stages.All {
		t.stages = append(t.stages, stageTally{Stage: stage})
	}
	selector, invalid := profile.Selector(p)
	for i := range f.Resources {
		ca := &f.Resources[i]
		set, lives := f.Namespaces[ca.Namespace]
		if lives && (invalid == nil && selector.Matches(labels.Set(set)) || invalid != nil && profile.Selects(p, ca, set)) {
			withResource.Insert(ca.Namespace)
			t.count(&t.stages[stages.Index(set)], ca, s.wave(p), s.began())
		}
	}
	slices.SortFunc(t.lagging, func(a, b v1alpha1.LaggingTenant) int {
		return cmp.Or(cmp.Compare(slices.Index(byUrgency, a.Reason), slices.Index(byUrgency, b.Reason)), cmp.Compare(a.Tenant, b.Tenant))
	})
	// A selector that takes even a namespace with no labels says nothing of which ones are tenants.
	if invalid == nil && !selector.Matches(labels.Set{}) {
		for name, set := range f.Namespaces {
			if !withResource.Has(name) && selector.Matches(labels.Set(set)) {
				t.empty = append(t.empty, name)
			}
		}
	}
	return t
}

func (t *tally) count(stage *stageTally, ca *v1alpha1.ClusterAdmission, w v1alpha1.Wave, began time.Time) {
	status := &ca.Status
	has, lag := Has(GivenTo(status), w.Revision), LagOf(ca, w)
	last, _ := attempt(status.History, w)
	add := func(counter *int32, yes bool) {
		if yes {
			*counter++
		}
	}
	for _, c := range []*counts{&t.counts, &stage.counts} {
		c.matched++
		add(&c.ready, lag == "")
		add(&c.failed, lag == v1alpha1.LagFailed || lag == v1alpha1.LagUnsupported || lag == v1alpha1.LagRefusedByTenant && condition.Stalled(status.Conditions))
	}
	add(&t.updated, has || rollout.Failed(last) || last.Result == v1alpha1.ResultNotAtFault)
	add(&t.blocked, lag == v1alpha1.LagHeldBack)
	add(&t.started, status.Inputs != nil || ca.Spec.Suspend)
	isNew := len(status.History) > 0 && !status.History[len(status.History)-1].Time.Time.Before(began) && status.Probation != nil
	add(&t.booted, lag == "" && (last.Result == v1alpha1.ResultInForce || isNew))

	moves := lag == "" || lag == v1alpha1.LagRollingOut || lag == v1alpha1.LagQueued
	aside := slices.ContainsFunc(rollout.ProgressOf(status).Last().Waves, func(other v1alpha1.Wave) bool { return other.Change == w.Change+"/"+other.Revision })
	add(&t.returning, has || aside && !status.Asleep && rollout.ProgressOf(status).Underway())
	add(&stage.awake, !status.Asleep && (status.Inputs != nil || !status.Stuck))
	add(&stage.lacking, !has)
	add(&stage.busy, moves && lag != "")
	add(&stage.unchecked, lag == "" && status.DryRun != nil && status.DryRun.Revision == status.ReadyRevision)
	// One with no replicas admits nothing, and will wake with the profile.
	if lag != "" && (lag != v1alpha1.LagAsleep || !has) {
		t.lagging = append(t.lagging, v1alpha1.LaggingTenant{Tenant: nameOf(ca), Stage: stage.Name, Reason: lag})
	}
}

// LagOf says why a wave's revision is not in force in a tenant, or is empty if it is.
func LagOf(ca *v1alpha1.ClusterAdmission, w v1alpha1.Wave) v1alpha1.Lag {
	status := &ca.Status
	has, pending := Has(GivenTo(status), w.Revision), pendingFor(status, w)
	switch {
	case ca.Spec.Suspend:
		return v1alpha1.LagSuspended
	case status.Pinned:
		return v1alpha1.LagPinned
	case has && status.Inputs.InForce:
		return ""
	case failureIn(status.History, w) != "":
		return failureIn(status.History, w)
	case pending != "" && pending != v1alpha1.LagQueued:
		return pending
	case pending == "" && status.Stuck && status.Impact != nil && status.Impact.HeldBack:
		return v1alpha1.LagHeldBack
	case pending == "" && status.Stuck:
		return v1alpha1.LagRefusedByTenant
	case status.Asleep:
		return v1alpha1.LagAsleep
	case has:
		return v1alpha1.LagRollingOut
	}
	return v1alpha1.LagQueued
}

func pendingFor(status *v1alpha1.ClusterAdmissionStatus, w v1alpha1.Wave) v1alpha1.Lag {
	if i := slices.IndexFunc(status.Pending, func(p v1alpha1.PendingWave) bool { return id(p.Wave) == id(w) }); i >= 0 {
		return status.Pending[i].Reason
	}
	return ""
}

// needsApproval is false once there is nobody left to move, in that stage or after it.
func (t *tally) needsApproval(i int, w v1alpha1.WaveProgress) bool {
	return awaitsApproval(t.stages[i].Stage, w) && slices.ContainsFunc(t.stages[i:], func(stage stageTally) bool { return stage.lacking > 0 })
}
