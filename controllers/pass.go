package controllers

import (
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/rollout"
)

// pass is one reconcile of one resource: what it saw, what it decided and how that went.
type pass struct {
	rollout.Facts
	// found is the status as the pass found it.
	found v1alpha1.ClusterAdmissionStatus
	// stored is the workload as the server has it. Facts.Workload may have been given back a record that it had lost.
	stored controlplane.Object

	// pace is how profiles pace the wanted change.
	pace rollout.Pace

	// refusal is why Facts.Wanted is nil.
	refusal *state
	// refusedOwn is the digest of the resource's own settings, when they were refused together with its profiles.
	refusedOwn string
	// step is nil when the control plane is not this resource's to touch.
	step  *rollout.Step
	began bool
	// queued says why a rollout that is due has not begun, and waitsForSlot that the queue will wake it.
	queued       string
	waitsForSlot bool
	// contested says who keeps taking the revision off the control plane.
	contested string
	// refusedWrite is the management cluster's answer to a write that it would not accept.
	refusedWrite error
}

func (p *pass) key() types.NamespacedName { return client.ObjectKeyFromObject(p.Resource) }

func (p *pass) refuse(reason, message string) {
	p.Wanted, p.refusal = nil, &state{reason, message}
}

// moved reports whether the resource still holds a control plane that it no longer names.
func (p *pass) moved() bool {
	held, named := p.Resource.Status.ControlPlane, p.Resource.Spec.ControlPlane
	return held != nil && (named == nil || named.Defaulted() != *held)
}

// took reports whether the tenant has taken the wanted settings, well or badly.
func (p *pass) took() bool { return p.Wanted != nil && p.queued == "" && p.refusedWrite == nil }

// retryable returns a refused write that may succeed later, which nothing that we watch would tell us.
func (p *pass) retryable() error {
	if apierrors.IsInvalid(p.refusedWrite) {
		return nil
	}
	return p.refusedWrite
}

// recheck is how soon time alone may change the outcome, or zero.
func (p *pass) recheck() time.Duration {
	waits := []time.Duration{slotExpiry(p.Resource).Sub(p.Now)}
	if p.step != nil {
		waits = append(waits, p.step.Recheck)
	}
	if p.refusal != nil && p.refusal.reason == v1alpha1.ReasonNameTaken {
		waits = append(waits, nameTakenRetry)
	}
	if apierrors.IsInvalid(p.refusedWrite) {
		// A validating policy answers Invalid too, and may be lifted.
		waits = append(waits, time.Minute)
	}
	var soonest time.Duration
	for _, wait := range waits {
		if wait > 0 && (soonest == 0 || wait < soonest) {
			soonest = wait
		}
	}
	return soonest
}
