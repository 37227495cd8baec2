package workloads

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"
	"testing/synctest"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/impact"
)

// scripted is a tenant whose answers to dry runs depend on the time, which a real server's cannot be made to. What a real
// one answers is tested in test/cli.
type scripted struct {
	deployments int
	image       string
	limits      []corev1.LimitRange
	nodes       []corev1.Node
	// refuse returns the message of a refusal, or nothing.
	refuse func(*http.Request) string
}

func (s *scripted) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	w.Header().Set("Content-Type", "application/json")
	list := struct {
		metav1.TypeMeta
		Items []any `json:"items"`
	}{}
	for _, k := range append(workloadKinds, lookedUp...) {
		if k.resource == path.Base(r.URL.Path) {
			list.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: k.name + "List"}
		}
	}
	for i := 0; list.Kind == "DeploymentList" && i < s.deployments; i++ {
		d := appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: fmt.Sprint("web-", i)}}
		d.Spec.Template.Spec.Containers = []corev1.Container{{Name: "app", Image: s.image, Resources: corev1.ResourceRequirements{Limits: cpus("2")}}}
		list.Items = append(list.Items, d)
	}
	for i := 0; list.Kind == "LimitRangeList" && i < len(s.limits); i++ {
		list.Items = append(list.Items, s.limits[i])
	}
	for i := 0; list.Kind == "NodeList" && i < len(s.nodes); i++ {
		list.Items = append(list.Items, s.nodes[i])
	}
	var reply any = list
	if r.Method == http.MethodPost {
		if message := s.refuse(r); message != "" {
			w.WriteHeader(http.StatusForbidden)
			reply = metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: http.StatusForbidden, Message: message}
		}
	}
	err := json.NewEncoder(w).Encode(reply)
	return w.Result(), err
}

func cpus(count string) corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(count)}
}

func (s *scripted) try(t *testing.T) (*Reader, Found, error) {
	t.Helper()
	reader, err := NewReader(&rest.Config{Host: "https://tenant.invalid"}, &http.Client{Transport: s})
	if err != nil {
		t.Fatal(err)
	}
	found, err := reader.Try(t.Context(), impact.Change{}, nil)
	return reader, found, err
}

func admitAll(*http.Request) string { return "" }

func TestWhichRefusalsCountAfterAChange(t *testing.T) {
	const (
		workloads = 100
		calling   = `Internal error occurred: failed calling webhook "a": `
		tooMuch   = "maximum cpu usage per Container is 1, but limit is 2"
		forEver   = time.Hour
	)
	oneCPU := []corev1.LimitRange{{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop"}, Spec: corev1.LimitRangeSpec{Limits: []corev1.LimitRangeItem{{Type: corev1.LimitTypeContainer, Max: cpus("1")}}},
	}}
	for name, c := range map[string]struct {
		message      string
		lasts, takes time.Duration
		limits       []corev1.LimitRange
		want         int
	}{
		"a webhook that reconnects":      {message: calling + "No agent available", lasts: 15 * time.Second},
		"one that is silent once":        {message: calling + "context deadline exceeded", lasts: 2 * time.Second, takes: 30 * time.Second},
		"one that stays away":            {message: calling + "connection refused", lasts: forEver, want: workloads},
		"one that stays silent":          {message: calling + "context deadline exceeded", lasts: forEver, takes: 10 * time.Second, want: dryRunsAtOnce},
		"a cache that is being filled":   {message: "no", lasts: time.Second},
		"a denial":                       {message: "no", lasts: forEver, want: workloads},
		"its account has gone":           {message: "error looking up service account shop/default: not found", lasts: forEver},
		"a class that a webhook names":   {message: `pod rejected: RuntimeClass "sandbox" not found`, lasts: forEver, want: workloads},
		"a new LimitRange":               {message: tooMuch, lasts: forEver, limits: oneCPU},
		"a new sidecar beyond the limit": {message: tooMuch, lasts: forEver, want: workloads},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tenant := &scripted{deployments: workloads, refuse: admitAll}
				reader, before, err := tenant.try(t)
				if err != nil || before.Pods.Len() != workloads+1 { // With the plain pod.
					t.Fatalf("before: %+v, %v", before, err)
				}
				start := time.Now()
				tenant.limits, tenant.refuse = c.limits, func(*http.Request) string {
					if time.Since(start) >= c.lasts {
						return ""
					}
					time.Sleep(c.takes)
					return c.message
				}
				after, err := reader.Refused(t.Context(), before.Pods)
				if took := time.Since(start); err != nil || len(after.Broken) != c.want || c.want > 0 && took > 27*time.Second {
					t.Errorf("want %d refused, have %d and %v after %s", c.want, len(after.Broken), err, took)
				}
			})
		})
	}
}

func TestThePredictionIsWholeWhateverStopsTheDryRuns(t *testing.T) {
	for name, c := range map[string]struct {
		tenant   scripted
		barred   bool
		admitted int
	}{
		"no right to create": {scripted{deployments: 50, refuse: func(*http.Request) string { return `User "u" cannot create resource "pods"` }}, true, 0},
		"too many pods":      {scripted{deployments: impact.MaxDryRuns + 1, refuse: admitAll}, true, impact.MaxDryRuns},
		"a silent backend":   {scripted{deployments: 50, refuse: func(*http.Request) string { return "context deadline exceeded" }}, false, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, found, err := c.tenant.try(t)
				whole := found.Predicted && found.Checked == c.tenant.deployments
				if err == nil || Barred(err) != c.barred || !whole || found.Pods.Len() != c.admitted {
					t.Errorf("%d checked, %d admitted, and %v", found.Checked, found.Pods.Len(), err)
				}
			})
		})
	}
}

func TestWithNoRightToImpersonateTheOperatorAsksAsItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, found, err := (&scripted{deployments: 20, refuse: func(r *http.Request) string {
			if r.Header.Get("Impersonate-User") != "" {
				return `serviceaccounts "replicaset-controller" is forbidden: User "u" cannot impersonate resource "serviceaccounts"`
			}
			return ""
		}}).try(t)
		if err != nil || found.Pods.Len() != 21 { // With the plain pod.
			t.Errorf("%+v, %v", found, err)
		}
	})
}

const deadWebhook = `Internal error occurred: failed calling webhook "a": connection refused`

func TestWorkloadsThatAreEditedDuringARolloutLeaveThePlainPod(t *testing.T) {
	for name, c := range map[string]struct {
		image, refusal string
		broken         int
		err            error
	}{
		"a dead webhook":     {"new", deadWebhook, 1, nil},
		"a denial":           {"new", "no", 0, errNoneLeft},
		"nothing is refused": {"new", "", 0, errNoneLeft},
		"none is edited":     {"", deadWebhook, 2, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				tenant := &scripted{deployments: 2, refuse: admitAll}
				reader, before, _ := tenant.try(t)
				tenant.image, tenant.refuse = c.image, func(*http.Request) string { return c.refusal }
				if after, err := reader.Refused(t.Context(), before.Pods); len(after.Broken) != c.broken || !errors.Is(err, c.err) {
					t.Errorf("%+v, %v", after, err)
				}
			})
		})
	}
}

func TestAWebhookThatIsAwayBeforeAChangeIsWaitedForOnce(t *testing.T) {
	for lasts, unadmitted := range map[time.Duration]int{2 * time.Second: 0, time.Hour: 100} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, found, err := (&scripted{deployments: 100, refuse: func(*http.Request) string {
				if time.Since(start) < lasts {
					return deadWebhook
				}
				return ""
			}}).try(t)
			if took := time.Since(start); err != nil || found.Unadmitted != unadmitted || took > 27*time.Second {
				t.Errorf("away for %s: %d unadmitted and %v after %s", lasts, found.Unadmitted, err, took)
			}
		})
	}
}

func TestATenantWithNoWorkloadsShowsAMistypedNodeLabel(t *testing.T) {
	nodes := []corev1.Node{{ObjectMeta: metav1.ObjectMeta{Name: "n", Labels: map[string]string{"pool": "general"}}}}
	for pool, want := range map[string]int{"general": 0, "genral": 1} {
		reader, _, _ := (&scripted{nodes: nodes, refuse: admitAll}).try(t)
		var change impact.Change
		change.Next.EnabledPlugins = []string{"PodNodeSelector"}
		change.Next.Settings.PodNodeSelector = &v1alpha1.PodNodeSelector{ClusterDefault: v1alpha1.NodeSelector{"pool": v1alpha1.LabelValue(pool)}}
		if found, err := reader.Try(t.Context(), change, nil); err != nil || found.Count(impact.Unschedulable) != want {
			t.Errorf("%s: %+v, %v", pool, found, err)
		}
	}
}
