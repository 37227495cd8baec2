package wave

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

func TestWhenAWindowIsOpen(t *testing.T) {
	nights := v1alpha1.Window{Schedule: "0 22 * * 1-4", DurationSeconds: 4 * 3600, TimeZone: "Europe/Berlin"}
	daily := v1alpha1.Window{Schedule: "0 22 * * *", DurationSeconds: 6 * 3600, TimeZone: "Europe/Berlin"}
	small := v1alpha1.Window{Schedule: "30 2 * * *", DurationSeconds: 600, TimeZone: "Europe/Berlin"}
	// In 2026 Berlin's clocks go forward on 29 March, and back on 25 October.
	for name, test := range map[string]struct {
		window     v1alpha1.Window
		now, opens string
	}{
		"just before":                   {nights, "2026-01-08T21:59:59+01:00", "2026-01-08T22:00:00+01:00"},
		"as it opens":                   {nights, "2026-01-08T22:00:00+01:00", ""},
		"past midnight, on a Friday":    {nights, "2026-01-09T01:59:59+01:00", ""},
		"as it closes":                  {nights, "2026-01-09T02:00:00+01:00", "2026-01-12T22:00:00+01:00"},
		"past midnight, on a Monday":    {nights, "2026-01-12T01:00:00+01:00", "2026-01-12T22:00:00+01:00"},
		"across the start of summer":    {nights, "2026-03-27T12:00:00+01:00", "2026-03-30T22:00:00+02:00"},
		"across its end":                {nights, "2026-10-23T12:00:00+02:00", "2026-10-26T22:00:00+01:00"},
		"a short night is no shorter":   {daily, "2026-03-29T04:59:00+02:00", ""},
		"a long night is no longer":     {daily, "2026-10-25T03:00:00+01:00", "2026-10-25T22:00:00+01:00"},
		"a time that is skipped":        {small, "2026-03-29T01:00:00+01:00", "2026-03-30T02:30:00+02:00"},
		"a time that comes twice":       {small, "2026-10-25T02:45:00+02:00", "2026-10-25T02:30:00+01:00"},
		"with no zone it is in UTC":     {v1alpha1.Window{Schedule: "0 22 * * *", DurationSeconds: 60}, "2026-01-08T22:00:00+01:00", "2026-01-08T22:00:00Z"},
		"one that outlasts its own gap": {v1alpha1.Window{Schedule: "0 * * * *", DurationSeconds: 7200}, "2026-01-08T22:59:59Z", ""},
	} {
		now, _ := time.Parse(time.RFC3339, test.now)
		want, _ := time.Parse(time.RFC3339, test.opens)
		if have := closedUntil(&test.window, now); !have.Equal(want) {
			t.Errorf("%s: want %v, have %v", name, want, have)
		}
	}
}

func TestAnInvalidStageIsNamedByItsField(t *testing.T) {
	all := &metav1.LabelSelector{}
	window := func(schedule, zone string) v1alpha1.Stage {
		return v1alpha1.Stage{Name: "a", NamespaceSelector: all, Window: &v1alpha1.Window{Schedule: schedule, DurationSeconds: 1, TimeZone: zone}}
	}
	for _, test := range []struct {
		stage v1alpha1.Stage
		want  string
	}{
		{window("0 22 * *", ""), "window.schedule"},
		{window("", ""), "window.schedule"},
		{window("@every 1h", ""), "window.schedule"},
		{window("TZ=UTC", ""), "window.schedule"},
		{window("0 0 30 2 *", ""), "window.schedule"},
		{window("0 0 * * *", "Berlin"), "window.timeZone"},
		{window("0 0 * * *", "Local"), "window.timeZone"},
		{v1alpha1.Stage{Name: "a", NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"a b": ""}}}, "namespaceSelector"},
		{v1alpha1.Stage{Name: Rest, NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"a": ""}}}, "name"},
	} {
		p := &v1alpha1.AdmissionProfile{Spec: v1alpha1.AdmissionProfileSpec{NamespaceSelector: all, Rollout: &v1alpha1.WavePolicy{Stages: []v1alpha1.Stage{test.stage}}}}
		if errs := checkStages(p); len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), "spec.rollout.stages[0]."+test.want+":") {
			t.Errorf("%+v %+v: have %v", test.stage, test.stage.Window, errs)
		}
	}
}
