package controllers

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/rollout"
)

// mount makes the control plane what the pass's step says. If the write is refused, no rollout has begun, and the pass
// goes back to the step before.
func (r *admissionReconciler) mount(ctx context.Context, p *pass, before rollout.Step) error {
	status := &p.Resource.Status
	changes := p.step.Mounted != status.MountedRevision || p.began
	repairs := !changes && !controlplane.SameSpec(p.stored, p.step.Workload.Object())
	if repairs && !r.mayRepair(p) {
		return nil
	}
	// The status goes first. Whenever the operator dies, it then knows of every rollout that it began and every revision
	// that failed. After a refused write, though, that would make each retry flap.
	retrying := p.began && slices.Contains([]string{v1alpha1.ReasonWriteRefused, v1alpha1.ReasonRejected}, stateOf(status.Conditions).reason) &&
		status.Revision == p.step.Mounted && status.ControlPlane != nil
	if changes && !retrying {
		if err := r.report(ctx, p); err != nil {
			return err
		}
	}

	if changes {
		// Before the write: if that meets a conflict, the next pass makes it as a repair, which must not be refused.
		r.scratch.setContest(p.key(), rollout.Contest{})
	}
	err := r.write(ctx, p.stored, p.step.Workload.Object())
	switch {
	case isRefusal(err):
		p.step, p.began, p.refusedWrite = &before, false, err
	case err != nil:
		return err
	case repairs:
		r.scratch.setContest(p.key(), r.scratch.contest(p.key()).Repaired(controlplane.Fingerprint(p.Workload), p.Now))
		// With another revision on it, this was only the second half of a change whose write had met a conflict.
		if record, _ := controlplane.RecordOf(p.Workload.Object()); record.Revision == p.step.Mounted {
			r.event(p.Resource, "Repaired", "Mount", fmt.Sprintf("%s was changed, and has revision %s again", p.Workload.Ref(), record.Revision))
		}
	}
	return nil
}

// mayRepair stops the operator from restarting an API server in turns with another controller. Once it has given up,
// the condition remembers that until the spec changes or the user asks for a retry.
func (r *admissionReconciler) mayRepair(p *pass) bool {
	ready := readyCondition(p.Resource.Status.Conditions)
	gaveUp := ready.Reason == v1alpha1.ReasonContested
	if p.Retry() || gaveUp && ready.ObservedGeneration != p.Resource.Generation {
		r.scratch.setContest(p.key(), rollout.Contest{})
		return true
	}
	if !gaveUp && r.scratch.contest(p.key()).Allows(controlplane.Fingerprint(p.Workload), p.Now) {
		return true
	}
	if deployment, ok := p.stored.(*appsv1.Deployment); ok && p.step.Mount.On(&deployment.Spec.Template.Spec) {
		// They differ only about the order of things.
		return false
	}
	if gaveUp {
		p.contested = ready.Message
		return false
	}
	p.contested = fmt.Sprintf("%s keeps undoing the admission settings of %s, and each round restarts the API server, so the operator "+
		"has stopped. Serve the operator's webhook, or stop that writer; then change the annotation %s",
		cmp.Or(controlplane.LastWriter(p.stored.GetManagedFields()), "another writer"), p.Workload.Ref(), v1alpha1.RetryAnnotation)
	return false
}
