package decide

import (
	"cmp"
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
)

// Ask has questions put to the tenant in the background, so that a slow one delays no reconcile. Each answer brings
// another reconcile, with the answer in its snapshot.
type Ask struct {
	// Questions are all that are open. The answers to any others are dropped.
	Questions []Question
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

const (
	// answerLife is how long an answer holds: a change that is held back is then checked again.
	answerLife = 3 * time.Minute
	// unknownLife is shorter, since the tenant may only have been away for a moment.
	unknownLife = 20 * time.Second
)

// ask keeps a question open, and returns its answer if there is one. An answer that is too old is asked for again, and only
// then is the question made up.
func (t *tenant) ask(key string, settings v1alpha1.Settings, question func() Question) (answer *Answer, fresh bool) {
	ref := cmp.Or(kubeconfigOf(t.asked()), kubeconfigOf(settings))
	if ref == nil {
		return &Answer{Unknown: "the operator has no way into the tenant; set spec.tenant.kubeconfigSecretRef"}, true
	}
	var q Question
	if answer = t.Answers[key]; answer != nil {
		end := answer.Time.Add(answerLife)
		if answer.Unknown != "" {
			end = answer.Time.Add(unknownLife)
		}
		fresh = t.now.Before(end)
		t.recheckAt(end)
	}
	if !fresh {
		q = question()
	}
	q.Key, q.Due, q.Kubeconfig = key, !fresh, *ref
	t.questions = append(t.questions, q)
	return answer, fresh
}

// asks ends a decision. A refused write leaves the questions as they are, so that trying it again needs no new answers.
func (s Snapshot) asks(questions []Question) []Write {
	if len(questions)+len(s.Answers) == 0 || s.Refused.write() != nil {
		return nil
	}
	return []Write{Ask{questions}}
}
