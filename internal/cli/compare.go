package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
)

// comparison is how two revisions of a tenant, or of a profile, differ.
type comparison struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Diff is of the settings, in the unified format.
	Diff string `json:"diff,omitempty"`
	// Kubeconfigs is absent unless both revisions have some.
	Kubeconfigs kubeconfigsAre `json:"kubeconfigs,omitempty"`
	// Summary says what the diff cannot show.
	Summary string `json:"summary,omitempty"`
}

type kubeconfigsAre string

const (
	kubeconfigsSame      kubeconfigsAre = "Same"
	kubeconfigsDifferent kubeconfigsAre = "Different"
	kubeconfigsUnknown   kubeconfigsAre = "Unknown"
)

const sameSettings = "The settings are the same."

func (a *app) compare(ctx context.Context, s source, of subject, from, to string) error {
	compare := s.compareOfTenant
	if of.kind == profileKind {
		compare = s.compareOfProfile
	}
	c, err := compare(ctx, of.name, from, to)
	if err != nil {
		return err
	}
	return a.printReport(c, c.describe)
}

func (s source) compareOfTenant(ctx context.Context, name, from, to string) (comparison, error) {
	resource, err := s.liveResource(ctx, name)
	if err != nil {
		return comparison{}, err
	}
	var pair [2]shipment
	for i, id := range []string{from, to} {
		r, _ := rollout.ProgressOf(&resource.Status).Named(id)
		stored, err := s.storedRevision(ctx, resource, cmp.Or(r.Revision, id))
		if stored == nil {
			return comparison{}, cmp.Or(err, fmt.Errorf("the ClusterAdmission %s has no stored revision %q; `kubectl admission history %s -n %s` lists its revisions",
				nameOf(resource), id, name, resource.Namespace))
		}
		pair[i] = shipment{*stored, decide.PolicySet(&resource.Status, r.Policies)}
	}
	return s.compareRevisions(ctx, pair[0], pair[1])
}

// shipment is a revision, with the policies that are kept in the tenant beside it.
type shipment struct {
	revision.Revision
	policies []v1alpha1.Policy
}

func (s shipment) name() string {
	return v1alpha1.Rollout{Revision: s.ID, Policies: decide.PoliciesDigest(s.policies)}.Name()
}

func (s shipment) settings() v1alpha1.Settings {
	settings := decide.SettingsOf(s.Revision)
	settings.Policies = append(settings.Policies, s.policies...)
	return settings
}

func (s source) compareOfProfile(ctx context.Context, name, from, to string) (comparison, error) {
	_, catalog, err := s.profileAndRevisions(ctx, name)
	if err != nil {
		return comparison{}, err
	}
	var pair [2]*v1alpha1.AdmissionProfileRevision
	for i, text := range []string{from, to} {
		if pair[i], err = profileRevisionNamed(catalog, name, text); err != nil {
			return comparison{}, err
		}
	}
	return compareProfileRevisions(pair[0], pair[1]), nil
}

func compareProfileRevisions(from, to *v1alpha1.AdmissionProfileRevision) comparison {
	c := compareAsYAML(from.Name, to.Name, from.Spec, to.Spec)
	if c.Diff == "" {
		c.Summary = sameSettings
	}
	return c
}

func (s source) compareRevisions(ctx context.Context, from, to shipment) (c comparison, err error) {
	c = compareAsYAML(from.name(), to.name(), from.settings(), to.settings())
	if from.HasSecret && to.HasSecret {
		c.Kubeconfigs, err = s.compareKubeconfigs(ctx, from.Revision, to.Revision)
	}
	c.Summary = beyondSettings(c, from.Dir == to.Dir && maps.Equal(from.Files, to.Files))
	return c, err
}

func beyondSettings(c comparison, sameFiles bool) string {
	var sentences []string
	switch {
	case c.Diff != "":
	case sameFiles && c.Kubeconfigs == kubeconfigsDifferent:
		return "Only the kubeconfigs differ."
	case sameFiles:
		sentences = append(sentences, sameSettings)
	default:
		sentences = append(sentences, "The settings are the same, and the files differ, as they do for another release or directory.")
	}
	switch c.Kubeconfigs {
	case kubeconfigsDifferent:
		sentences = append(sentences, "The kubeconfigs differ too.")
	case kubeconfigsUnknown:
		sentences = append(sentences, "The kubeconfigs were not compared: a revision's Secret is gone, or you may not read it.")
	}
	return strings.Join(sentences, " ")
}

func (s source) compareKubeconfigs(ctx context.Context, from, to revision.Revision) (kubeconfigsAre, error) {
	for _, r := range []*revision.Revision{&from, &to} {
		if r.SecretFiles != nil {
			continue // It was rendered just now.
		}
		secret, err := snapshot.Find[corev1.Secret](ctx, s, r.Namespace, r.Name())
		if apierrors.IsForbidden(err) {
			return kubeconfigsUnknown, nil
		} else if secret == nil {
			return kubeconfigsUnknown, err
		}
		r.SecretFiles = secret.Data
	}
	if maps.EqualFunc(from.SecretFiles, to.SecretFiles, bytes.Equal) {
		return kubeconfigsSame, nil
	}
	return kubeconfigsDifferent, nil
}

func compareAsYAML[T v1alpha1.Settings | v1alpha1.AdmissionProfileRevisionSpec](from, to string, before, after T) comparison {
	lines := func(value T) []string {
		text, _ := toYAML(value) // API types always marshal.
		return slices.Collect(strings.Lines(strings.TrimPrefix(text, "{}\n")))
	}
	diff, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{ // Writing to memory does not fail.
		A: lines(before), FromFile: from, B: lines(after), ToFile: to, Context: 3,
	})
	return comparison{From: from, To: to, Diff: diff}
}

func (c comparison) describe(p *page) {
	p.WriteString(c.Diff)
	if c.Summary != "" {
		p.line("%s", c.Summary)
	}
}
