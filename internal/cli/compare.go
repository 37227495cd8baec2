package cli

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/preview"
	"clusteradmission.dev/operator/internal/snapshot"
)

func (a *app) compare(ctx context.Context, s source, of subject, from, to string) error {
	compare := s.compareOfTenant
	if of.kind == profileKind {
		compare = s.compareOfProfile
	}
	c, err := compare(ctx, of.name, from, to)
	if err != nil {
		return err
	}
	return a.printReport(c, func(p *page) { describeComparison(p, c) })
}

func (s source) compareOfTenant(ctx context.Context, name, from, to string) (preview.Comparison, error) {
	resource, err := s.liveResource(ctx, name)
	if err != nil {
		return preview.Comparison{}, err
	}
	// Of the profiles, a record needs only the policies that it shares with them.
	p, unread := s.plannerOf(ctx, resource)
	if unread != nil && (!apierrors.IsForbidden(unread) || migrate.Due(resource)) {
		return preview.Comparison{}, unread
	}
	in := decide.Snapshot{Tenant: plan.Tenant{Resource: resource, Catalog: p.Catalog}}
	if migrate.Due(resource) {
		in, err = p.loadWithSecrets(ctx, resource)
	} else {
		err = snapshot.Uncached(s).History(ctx, &in)
	}
	if err != nil {
		return preview.Comparison{}, err
	}
	c, err := preview.CompareOfTenant(in, from, to)
	if err != nil {
		return c, errors.Join(err, unread)
	}
	return c, nil
}

func (s source) compareOfProfile(ctx context.Context, name, from, to string) (preview.Comparison, error) {
	_, catalog, err := s.profileAndRevisions(ctx, name)
	if err != nil {
		return preview.Comparison{}, err
	}
	return preview.CompareOfProfile(catalog, name, from, to)
}

func describeComparison(p *page, c preview.Comparison) {
	p.WriteString(c.Diff)
	if c.Summary != "" {
		p.line("%s", c.Summary)
	}
}
