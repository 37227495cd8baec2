package impact_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/internal/impact"
)

const harmless, harmful = "{containers: [{name: c}]}", "{containers: [{name: c}], hostPID: true}"

// owned is the metadata of an object in the namespace team. Its owner is given as "apiVersion kind name".
func owned(name, owner, more string) string {
	parts := strings.Fields(owner)
	return fmt.Sprintf("metadata: {namespace: team, name: %s, ownerReferences: [{apiVersion: %s, kind: %s, name: %s, controller: true}], %s}", name, parts[0], parts[1], parts[2], more)
}

func replicaSet(name, owner string, replicas, day int, pod string) string {
	return fmt.Sprintf("{apiVersion: apps/v1, kind: ReplicaSet, %s, spec: {replicas: %d, template: {spec: %s}}}",
		owned(name, owner, fmt.Sprintf("creationTimestamp: '2026-01-0%dT00:00:00Z'", day)), replicas, pod)
}

func podOf(owner, more, spec string) string {
	return "{apiVersion: v1, kind: Pod, status: {phase: Running}, " + owned("p", owner, more) + ", spec: " + spec + "}"
}

func TestWhichTemplatesAndPodsAreJudged(t *testing.T) {
	const (
		web, rollout = "apps/v1 Deployment web", "argoproj.io/v1alpha1 Rollout web"
		meshed       = "{containers: [{name: c}, {name: proxy, securityContext: {privileged: true}}]}"
		cronJob      = "{apiVersion: batch/v1, kind: CronJob, metadata: {namespace: team, name: web}, spec: {jobTemplate: {spec: {template: {spec: " + harmless + "}}}}}"
		done         = "status: {conditions: [{type: Complete, status: 'True'}]}"
	)
	job := func(pod, status string) string {
		return "{apiVersion: batch/v1, kind: Job, " + owned("web-1", "batch/v1 CronJob web", "") + ", spec: {template: {spec: " + pod + "}}, " + status + "}"
	}
	statefulSet := func(partition int) string {
		return fmt.Sprintf(`{apiVersion: apps/v1, kind: StatefulSet, metadata: {namespace: team, name: web}, status: {currentRevision: old, updateRevision: new},
spec: {updateStrategy: {rollingUpdate: {partition: %d}}, template: {spec: %s}}}`, partition, harmless)
	}
	daemonSet := strings.Replace(app("DaemonSet", ""), "name: web", "name: web, annotations: {deprecated.daemonset.template.generation: '2'}", 1)
	mended, oldMember := app("Deployment", ""), podOf("apps/v1 StatefulSet web", "labels: {controller-revision-hash: old}", harmful)
	for name, c := range map[string]struct {
		objects []string
		want    string
	}{
		"an injected sidecar":             {[]string{mended, replicaSet("a", web, 1, 1, harmless), podOf("apps/v1 ReplicaSet a", "", meshed)}, "1 Deployment web"},
		"one in a finished Job":           {[]string{cronJob, job(harmless, done), podOf("batch/v1 Job web-1", "", meshed)}, "1 CronJob web"},
		"one in a DaemonSet":              {[]string{daemonSet, podOf("apps/v1 DaemonSet web", "labels: {pod-template-generation: '2'}", meshed)}, "1 DaemonSet web"},
		"a DaemonSet's older pod":         {[]string{daemonSet, podOf("apps/v1 DaemonSet web", "labels: {pod-template-generation: '1'}", harmful)}, "1"},
		"an old ReplicaSet that serves":   {[]string{mended, replicaSet("a", web, 1, 1, harmful), replicaSet("b", web, 1, 2, harmless)}, "2 ReplicaSet a"},
		"one whose last pod is ending":    {[]string{mended, replicaSet("a", web, 0, 1, harmful), podOf("apps/v1 ReplicaSet a", "", harmful)}, "1"},
		"an old Job that runs":            {[]string{cronJob, job(harmful, "")}, "2 Job web-1"},
		"one that has finished":           {[]string{cronJob, job(harmful, done)}, "1"},
		"a partition":                     {[]string{statefulSet(1), oldMember}, "2 Pod p"},
		"no partition":                    {[]string{statefulSet(0), oldMember}, "1"},
		"a Rollout's old ReplicaSet":      {[]string{replicaSet("a", rollout, 0, 1, harmful), replicaSet("b", rollout, 1, 2, harmless)}, "1"},
		"a Rollout that has been aborted": {[]string{replicaSet("a", rollout, 1, 1, harmless), replicaSet("b", rollout, 0, 2, harmful)}, "1"},
		"a Rollout that is scaled down":   {[]string{replicaSet("b", rollout, 0, 2, harmful), replicaSet("a", rollout, 0, 1, harmless)}, "1 ReplicaSet b"},
	} {
		report, err := predict(t, impact.Change{Now: server(t, ""), Next: server(t, "podSecurity: {defaults: {enforce: baseline}}")}, c.objects...)
		have := fmt.Sprint(report.Checked)
		for _, b := range report.Broken {
			have += " " + b.Kind + " " + b.Name
		}
		if err != nil || have != c.want {
			t.Errorf("%s: want %q, have %q and %v", name, c.want, have, err)
		}
	}
}

func TestWhatWasAddedToARunningPodLaterIsLeftOut(t *testing.T) {
	change := impact.Change{Now: server(t, ""), Next: server(t, `policies: [{name: a, resources: [{resource: pods}], expression: 'object.metadata.annotations.map(k, k) == ["injected"]'}]`)}
	pod := podOf("apps/v1 StatefulSet web", `annotations: {injected: a, address: b}, managedFields: [{fieldsV1: {"f:metadata": {"f:annotations": {"f:address": {}}}}}]`, harmless)
	if report, err := predict(t, change, app("StatefulSet", ""), pod); err != nil || len(report.Broken) > 0 {
		t.Errorf("%+v, %v", report, err)
	}
}

func TestPastItsLimitACensusGoesByTemplates(t *testing.T) {
	census := impact.NewCensus()
	for i := 0; !census.IsFull(); i++ {
		if i == 40 {
			t.Fatal("it keeps more than its limit")
		}
		census.Add(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{
			Annotations:     map[string]string{"a": strings.Repeat("x", 1<<20)},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: "v1", Kind: "ReplicationController", Name: fmt.Sprint(i), Controller: new(true)}},
		}})
	}
	if found := census.Add(&corev1.ReplicationController{}); len(found) != 1 {
		t.Errorf("%+v", found)
	}
}
