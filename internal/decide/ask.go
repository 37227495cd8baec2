package decide

import (
	"time"

	"clusteradmission.dev/operator/api/v1alpha1"
)

const (
	// answerLife is how long an answer holds: a change that is held back is then checked again.
	answerLife = 3 * time.Minute
	// unknownLife is shorter, since the tenant may only have been away for a moment.
	unknownLife = 20 * time.Second
)

const noKubeconfig = "the operator has no way into the tenant; set tenant.kubeconfigSecretRef, in the resource or in a profile"

// kubeconfig is the one with which to ask about these settings, or nil.
func (t *tenant) kubeconfig(settings v1alpha1.Settings) *v1alpha1.SecretKeyRef {
	return t.Kubeconfig(t.asked(), settings)
}

// ask keeps a question open, and returns its answer if there is one. An answer that is too old is asked for again, and only
// then is the question made up.
func (t *tenant) ask(key string, settings v1alpha1.Settings, question func() Question) (answer *Answer, fresh bool) {
	ref := t.kubeconfig(settings)
	if ref == nil {
		return &Answer{Unknown: noKubeconfig, Barred: true}, true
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
