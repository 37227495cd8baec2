package cli

import (
	"context"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/wave"
)

func (s source) undoTenant(ctx context.Context, name string, o undoOptions) (r undoReport, err error) {
	resource, err := s.liveResource(ctx, name)
	if err != nil {
		return r, err
	}
	r.write = annotation{resource, v1alpha1.PinAnnotation, o.to}
	if o.clear && r.write.before() == "" {
		return r, nil
	}
	if !o.clear && o.to == "" && resource.Spec.ControlPlane != nil {
		if r.write.value, err = decide.EarlierRevision(resource); err != nil {
			return r, fmt.Errorf("nothing was undone: %w; --to takes any revision that `kubectl admission history %s -n %s` lists", err, name, resource.Namespace)
		}
	}
	in, err := s.loadPinned(ctx, resource, r.write.value)
	if err != nil {
		return r, err
	}
	var next *shipment
	if o.clear {
		next = r.unpin(in)
	} else if next, err = r.pin(in, r.write.value); err != nil {
		return r, fmt.Errorf("%s cannot be pinned: %w", nameOf(resource), err)
	}
	if resource.Spec.Suspend {
		r.Summary = "The operator does nothing while spec.suspend is set."
	}
	if current := in.Current(); current != nil && next != nil {
		change, err := s.compareRevisions(ctx, shipment{*current, decide.KeptPolicies(&resource.Status)}, *next)
		r.Change = &change
		return r, err
	}
	r.Warnings = append(r.Warnings, "the difference cannot be shown, since there are not two revisions to compare")
	return r, nil
}

// loadPinned is the snapshot that the operator would have with that pin, but for the pods.
func (s source) loadPinned(ctx context.Context, resource *v1alpha1.ClusterAdmission, pin string) (in decide.Snapshot, err error) {
	resource = resource.DeepCopy()
	decide.UpgradeStatus(resource)
	metav1.SetMetaDataAnnotation(&resource.ObjectMeta, v1alpha1.PinAnnotation, pin)
	p := planner{source: s}
	// A tenant with no profiles needs no leave to read any.
	if len(wave.GivenTo(&resource.Status))+len(resource.Status.Pending) > 0 {
		if p, err = s.planner(ctx); err != nil {
			return in, err
		}
	}
	if in, err = p.loadWithSecrets(ctx, resource); err != nil {
		return in, err
	}
	if spec := resource.Spec.ControlPlane; spec != nil && in.ControlPlane == nil && pin != "" {
		return in, fmt.Errorf("%s cannot be pinned: %s does not exist", nameOf(resource), spec.ControlPlaneRef)
	}
	return in, snapshot.DropIncomplete(ctx, s, in.Revisions)
}

// pin returns the revision, and notes what pinning it comes to.
func (r *undoReport) pin(in decide.Snapshot, name string) (*shipment, error) {
	_, warnings, err := in.CheckPin(name)
	if err != nil {
		return nil, err
	}
	for _, w := range warnings {
		r.Warnings = append(r.Warnings, w.Message)
	}
	progress := rollout.ProgressOf(&in.Resource.Status)
	pinned, _ := progress.Named(name)
	id := pinned.Revision
	if rollout.Failed(pinned) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the last rollout of revision %s failed: %s", id, pinned.Message))
	}
	switch {
	case progress.HasFailed(id):
		r.Summary = fmt.Sprintf("Revision %s is tried again only when the annotation %s changes.", id, v1alpha1.RetryAnnotation)
	case id == progress.Mounted:
		r.Summary = fmt.Sprintf("The API server has revision %s already, and will not restart.", id)
	case in.Resource.Status.Asleep:
		r.Summary = fmt.Sprintf("The API server has no replicas, and will wake on revision %s.", id)
	default:
		r.Summary = fmt.Sprintf("The API server will restart on revision %s, without waiting for its turn.", id)
	}
	if plan, _ := in.Plan(); plan != nil && plan.Name() == pinned.Name() {
		r.Summary += " The settings give that revision, so the pin will end by itself."
	}
	return &shipment{in.Revisions[revision.Name(in.Resource.Name, id)], decide.PolicySet(&in.Resource.Status, pinned.Policies)}, nil
}

// unpin returns the revision that the settings give, if they give one, and notes what going back to them comes to.
func (r *undoReport) unpin(in decide.Snapshot) *shipment {
	plan, refusal := in.Plan()
	if refusal != nil {
		r.Summary = "The settings are refused, so the tenant keeps what it has."
		r.Warnings = append(r.Warnings, strings.Join(refusal.Problems(), "\n"))
		return nil
	}
	r.Summary = "The tenant follows its settings again, which give revision " + plan.Name() + "."
	if len(plan.Profiles) > 0 {
		r.Summary += " A profile's change reaches it only through that profile's wave."
	}
	return &shipment{plan.Revision, plan.KeptPolicies}
}
