package decide

import (
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
)

// Ask has questions put to the tenant in the background, so that a slow one delays no reconcile. Each answer brings
// another reconcile, with the answer in its snapshot.
type Ask struct {
	// Questions are all that are open. The answers to any others are dropped.
	Questions []Question
	// KeepsSlot is set when the slot that this decision has taken is to be held until then.
	KeepsSlot bool
}

func (Ask) isWrite() {}

// Question is about a tenant's workloads, before a change or after it.
type Question struct {
	Key string
	// Due is set when it is to be put now, unless that is under way. The last answer stands until the next comes.
	Due        bool
	Kubeconfig v1alpha1.SecretKeyRef

	// Change is set before a change. The answer predicts what it will break, and with DryRun says which pods are admitted now.
	Change *impact.Change
	DryRun bool
	// Enforced spares those dry runs if something would break. Except are pods that are known to be refused afterwards.
	Enforced bool
	Except   impact.Digests

	// Admitted is set after a change. The answer says which of these pods are now refused.
	Admitted impact.Digests
}

// Answer is what was found in a tenant.
type Answer struct {
	Time time.Time
	// Unknown says why the answer is incomplete. What it does hold is true.
	Unknown string
	// Unanswered is set when that is because dry runs time out, in a tenant that answers lists.
	Unanswered bool

	Checked, Refused, Unschedulable int
	// Broken are the first of those that are counted.
	Broken      []v1alpha1.BrokenWorkload
	Unpredicted []string
	// Pods are those that are admitted before a change, or refused after it.
	Pods impact.Digests
}

// WorkloadsShown is how many broken workloads an answer and a status list.
const WorkloadsShown = 20

// ask returns the answer to a question if there is one, and the question as it is to stay open. An answer that is older
// than maxAge is asked for again.
func (s Snapshot) ask(q Question, maxAge time.Duration, now time.Time) (*Answer, []Question, time.Duration) {
	if s.Resource.Spec.Tenant == nil {
		return &Answer{Time: now, Unknown: "the operator has no way into the tenant; set spec.tenant.kubeconfigSecretRef"}, nil, 0
	}
	q.Kubeconfig = s.Resource.Spec.Tenant.KubeconfigSecretRef.Defaulted(v1alpha1.KubeconfigKey)
	answer := s.Answers[q.Key]
	var left time.Duration
	if answer != nil {
		left = answer.Time.Add(maxAge).Sub(now)
	}
	q.Due = left <= 0
	return answer, []Question{q}, max(left, 0)
}

// asks ends a decision. A refused write leaves the questions as they are, so that trying it again needs no new answers.
func (s Snapshot) asks(ask Ask) []Write {
	if len(ask.Questions)+len(s.Answers) == 0 || s.Refused.Revision != nil || s.Refused.ControlPlane != nil {
		return nil
	}
	return []Write{ask}
}
