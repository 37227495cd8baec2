package simulation

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/deployment"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/explain"
	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/wave"
)

// This is the only file that knows the core. It stands in for the reconcilers, the webhook and the plugin. It reads the
// world's objects and writes through server_test.go. If it has more to do without having written, it sets busy.

// operator is the leader's memory.
type operator struct {
	limiter *wave.Limiter
	repairs map[*tenant]rollout.Repairs
	answers map[*tenant]map[string]*decide.Answer
	// deleted are the profiles that were seen to go.
	deleted map[string]bool
}

func (c *cluster) restartOperator() {
	c.operator = operator{wave.NewLimiter(c.fleetLimit), map[*tenant]rollout.Repairs{}, map[*tenant]map[string]*decide.Answer{}, map[string]bool{}}
	for _, w := range c.tenants {
		w.settleSlot(false)
	}
}

// sawProfileGo is the watch's event.
func (c *cluster) sawProfileGo(name string) { c.operator.deleted[name] = true }

// reconcileProfile is also called for one that is gone.
func (c *cluster) reconcileProfile(name string) {
	f := wave.Fleet{Catalog: wave.Catalog{Profiles: c.profiles, ProfileRevisions: c.profileRevisions}, Namespaces: map[string]map[string]string{}}
	for _, w := range c.tenants {
		if f.Namespaces[w.key.Namespace] = w.labels; w.resource != nil {
			f.Resources = append(f.Resources, *w.resource)
		}
	}
	// The only error here is that the operator has died, and then every later write fails too.
	p, deleted := c.profile(name), c.operator.deleted[name]
	for _, r := range f.RevisionsOf(name) {
		if r = r.DeepCopy(); p != nil || deleted {
			annotate(&r.ObjectMeta, v1alpha1.DeletedAnnotation, map[bool]string{true: "true"}[p == nil])
			_ = c.putProfileRevision(r)
		}
	}
	delete(c.operator.deleted, name)
	next := wave.Decision{Prune: f.Left(name)}
	if p != nil {
		next = wave.Next(p.DeepCopy(), f, c.now)
	}
	if next.Create != nil {
		_ = c.putProfileRevision(next.Create)
	}
	for _, r := range next.Prune {
		_ = c.deleteProfileRevision(r.Name)
	}
	_ = c.patchProfile(name, func(p *v1alpha1.AdmissionProfile) {
		if annotate(&p.ObjectMeta, v1alpha1.StateAnnotation, next.State); next.Unpin {
			delete(p.Annotations, v1alpha1.PinAnnotation)
		}
	})
	_ = c.patchProfile(name, func(p *v1alpha1.AdmissionProfile) { p.Status = next.Status })
}

func (w *tenant) load(d *appsv1.Deployment) decide.Snapshot {
	s := decide.Snapshot{
		Resource: w.resource.DeepCopy(), Profiles: w.profiles, ProfileRevisions: w.profileRevisions, NamespaceLabels: w.labels, Secrets: w.secrets,
		ControlPlane: deployment.Kind.From(d), Pods: w.allPods(), FatalLines: w.lastWords(), Revisions: map[string]revision.Revision{},
		Repairs: w.operator.repairs[w], Failures: w.operator.limiter.Failures(), Answers: w.operator.answers[w],
	}
	for _, stored := range slices.Sorted(maps.Keys(w.configMaps)) {
		s.Revisions[stored], _ = revision.FromConfigMap(w.configMaps[stored])
		if id, ok := revision.Of(name, w.configMaps[stored]); ok {
			s.Stored = append(s.Stored, decide.StoredRevision{ID: id, Object: &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: stored}}})
		}
	}
	if w.resource != nil && decide.Leaves(w.resource) != nil {
		s.Former = s.ControlPlane
	}
	if s.Replicas = s.ControlPlane.Replicas(); w.resource != nil && w.resource.Spec.ControlPlane == nil {
		s.ControlPlane, s.Replicas, s.Pods = nil, nil, nil
	}
	return s
}

var errDecideAgain = errors.New("a write was refused")

// reconcile is also called for a resource that is gone.
func (w *tenant) reconcile() {
	s, keepsSlot := w.load(w.deployment), false
	for err := errDecideAgain; errors.Is(err, errDecideAgain); {
		err = nil
		for _, write := range decide.Next(s, w.now).Writes {
			if ask, ok := write.(decide.Ask); ok {
				keepsSlot = ask.KeepsSlot
			}
			if err = w.apply(write, &s.Refused); err != nil {
				break
			}
		}
	}
	if !keepsSlot {
		w.settleSlot(s.Refused.Slot != "")
	}
}

func (w *tenant) settleSlot(waits bool) {
	status := &v1alpha1.ClusterAdmissionStatus{}
	if w.resource != nil && w.resource.DeletionTimestamp == nil {
		status = &w.resource.Status
	}
	admitted, lifted := w.operator.limiter.Settle(w.key, status, waits, w.now)
	w.busy = w.busy || len(admitted) > 0 || lifted
}

// noteRefusal tells errors apart as the reconciler does.
func noteRefusal(err error, refusal *error) error {
	if apierrors.IsForbidden(err) || apierrors.IsInternalError(err) {
		*refusal = err
		return errDecideAgain
	}
	return err
}

func (w *tenant) apply(write decide.Write, refusals *decide.Refusals) error {
	switch write := write.(type) {
	case decide.StoreRevision:
		var err error
		if secret := write.Secret(); secret != nil {
			err = w.putSecret(secret)
		}
		if err == nil && (w.configMaps[write.Name()] == nil || write.Standalone) {
			err = w.putConfigMap(write.ConfigMap())
		}
		return noteRefusal(err, &refusals.Revision)
	case decide.SetControlPlane:
		return noteRefusal(w.putDeployment(write.To.Object().(*appsv1.Deployment)), &refusals.ControlPlane)
	case decide.TakeSlot:
		if admitted, why := w.operator.limiter.Admit(w.key, write.Limits); !admitted {
			refusals.Slot = why
			return errDecideAgain
		}
	case decide.StoreProfileRevision:
		return w.putProfileRevision(write.AdmissionProfileRevision)
	case decide.SetMemo:
		configMap := w.configMaps[write.ConfigMap].DeepCopy()
		annotate(&configMap.ObjectMeta, v1alpha1.StateAnnotation, write.Memo)
		return w.putConfigMap(configMap)
	case decide.Unpin:
		return w.patchResource(func(ca *v1alpha1.ClusterAdmission) { delete(ca.Annotations, v1alpha1.PinAnnotation) })
	case decide.SetFinalizer:
		return w.patchResource(func(ca *v1alpha1.ClusterAdmission) {
			if ca.Finalizers = nil; write.Present {
				ca.Finalizers = []string{v1alpha1.Finalizer}
			}
		})
	case decide.SetStatus:
		return w.patchResource(func(ca *v1alpha1.ClusterAdmission) { ca.Status = write.ClusterAdmissionStatus })
	case decide.SetRepairs:
		w.operator.repairs[w] = write.Repairs
	case decide.Ask:
		open := map[string]*decide.Answer{}
		for _, q := range write.Questions {
			if open[q.Key] = w.operator.answers[w][q.Key]; q.Due {
				open[q.Key], w.busy = w.answer(q), true
			}
		}
		w.operator.answers[w] = open
	case decide.Prune:
		for _, object := range write.Objects {
			if !w.mounts(object.Name) && len(deployment.Kind.Holders[0].Holds(w.deployment, []string{object.Name})) == 0 {
				_ = w.deleteFiles(object.Name)
			}
		}
	}
	return nil
}

// answer is for a tenant with one workload.
func (w *tenant) answer(q decide.Question) *decide.Answer {
	a, pod := &decide.Answer{Time: w.now, Checked: 1}, impact.Digest{1}
	marksOf := func(s explain.Server) marks {
		return marksAmong(s.EnabledPlugins...).with(marksIn(&s.Settings, nil)...)
	}
	switch {
	case !w.reachable():
		return &decide.Answer{Time: w.now, Unknown: "the tenant cannot be reached"}
	case q.Change == nil && q.Admitted.Has(pod) && w.refusesWorkloads():
		a.Refused, a.Pods = 1, pod[:]
	case q.Change == nil:
	case w.wouldBreak(marksOf(q.Change.Now), marksOf(q.Change.Next)):
		a.Refused = 1
	case q.DryRun && !q.Except.Has(pod) && !w.refusesWorkloads():
		a.Pods = pod[:]
	}
	if a.Refused > 0 {
		a.Broken = []v1alpha1.BrokenWorkload{{Kind: "Deployment", Namespace: "shop", Name: "web", Effect: "Refused", Message: "it is fragile"}}
	}
	return a
}

// syncTenant is the controller of spec.tenant, which no history takes off a resource.
func (w *tenant) syncTenant() {
	ca := w.resource
	if ca == nil && !w.kept && w.reachable() {
		w.putInTenant(contents{})
	}
	if ca == nil || ca.Spec.Tenant == nil || ca.Spec.Suspend || ca.DeletionTimestamp != nil || !w.reachable() ||
		ca.Status.TenantTarget == nil || ca.Status.ObservedGeneration != ca.Generation {
		return
	}
	target := ca.Status.TenantTarget
	next := contents{selectors: map[string]string{}, webhooks: w.inTenant.webhooks}
	if target.Partial {
		next.policies = slices.Clone(w.inTenant.policies)
		maps.Copy(next.selectors, w.inTenant.selectors)
	}
	maps.Copy(next.selectors, target.NamespaceNodeSelectors)
	for _, p := range decide.KeptPolicies(&ca.Status) {
		if !slices.Contains(next.policies, p.Name) {
			next.policies = append(next.policies, p.Name)
		}
	}
	if decide.WebhooksAreDue(ca) {
		next.webhooks = nil
		for _, hook := range ca.Spec.Tenant.Webhooks {
			next.webhooks = append(next.webhooks, hook.Name)
		}
	}
	if served := ca.Status.ServedProjectNodeSelector; served != nil {
		next.projectSelector = served.Default.Labels().String()
	}
	w.putInTenant(next)
	_ = w.patchResource(func(ca *v1alpha1.ClusterAdmission) {
		ca.Status.Tenant = &v1alpha1.TenantStatus{AppliedSerial: target.Serial, HasPolicies: len(next.policies) > 0}
		meta.SetStatusCondition(&ca.Status.Conditions, metav1.Condition{
			Type: v1alpha1.ConditionTenantSynced, Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonSynced,
			ObservedGeneration: ca.Generation, LastTransitionTime: metav1.NewTime(w.now),
		})
	})
}

// admit is the webhook, on the owner's write of a control plane.
func (w *tenant) admit(d *appsv1.Deployment) *appsv1.Deployment {
	last, wanted := decide.LastMount(w.resource, controlplane.Ref(deployment.Kind.From(d)), w.deployment)
	if !wanted {
		return d
	}
	remounted, _ := decide.Remount(w.load(d), last, nil)
	return remounted.Object().(*appsv1.Deployment)
}

// revisions are those that `history` lists, newest first, by the names that a pin takes.
func (w *tenant) revisions() (names []string) {
	for _, r := range w.resource.Status.History {
		names = append(names, r.Name())
	}
	return names
}

func (w *tenant) undoCommand() error {
	earlier, err := decide.EarlierRevision(w.resource)
	if err == nil {
		annotate(&w.resource.ObjectMeta, v1alpha1.PinAnnotation, earlier)
	}
	return err
}

func (c *cluster) undoProfileCommand(name string) error {
	p := c.profile(name)
	if p == nil {
		return errors.New("there is no such profile")
	}
	earlier, err := decide.EarlierProfileRevision(p)
	if err == nil {
		annotate(&p.ObjectMeta, v1alpha1.PinAnnotation, earlier)
	}
	return err
}

// pinnedSpec has the settings and the selector that a pin of a profile names, or is nil if it names none. For a pin to
// before the profile's first revision, both are nil.
func (c *cluster) pinnedSpec(p *v1alpha1.AdmissionProfile, pin string) *v1alpha1.AdmissionProfileSpec {
	r := c.profileRevision(pin)
	if r == nil {
		return nil
	}
	return &v1alpha1.AdmissionProfileSpec{NamespaceSelector: p.Spec.NamespaceSelector, Enforced: cmp.Or(r.Spec.Enforced, &v1alpha1.Settings{})}
}
