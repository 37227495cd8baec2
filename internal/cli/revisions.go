package cli

import (
	"cmp"
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/snapshot"
	"clusteradmission.dev/operator/internal/wave"
)

// isName reports whether the server could be asked for an object of that name.
func isName(text string) bool { return len(validation.IsDNS1123Subdomain(text)) == 0 }

// storedRevision is nil if a tenant has none with that ID.
func (s source) storedRevision(ctx context.Context, resource *v1alpha1.ClusterAdmission, id string) (*revision.Revision, error) {
	name := revision.Name(resource.Name, id)
	if !isName(name) {
		return nil, nil
	}
	found, err := snapshot.Revisions(ctx, s, resource.Namespace, name)
	if r, ok := found[name]; ok {
		return &r, nil
	}
	return nil, err
}

// storedProfileRevision is nil if there is none of that name, or no CRD for it.
func (s source) storedProfileRevision(ctx context.Context, name string) (*v1alpha1.AdmissionProfileRevision, error) {
	if !isName(name) {
		return nil, nil
	}
	return snapshot.Find[v1alpha1.AdmissionProfileRevision](ctx, s, "", name)
}

// profileAndRevisions reads a profile, and a catalog of that one alone.
func (s source) profileAndRevisions(ctx context.Context, name string) (*v1alpha1.AdmissionProfile, wave.Catalog, error) {
	p, err := s.liveProfile(ctx, name)
	if err != nil {
		return nil, wave.Catalog{}, err
	}
	var revisions v1alpha1.AdmissionProfileRevisionList
	if err = s.List(ctx, &revisions, client.MatchingLabels{v1alpha1.ProfileLabel: name}); meta.IsNoMatchError(err) {
		err = fmt.Errorf("this cluster has no AdmissionProfileRevision CRD, so it keeps no revisions of %s; upgrade the operator", name)
	}
	return p, wave.Catalog{Profiles: []v1alpha1.AdmissionProfile{*p}, ProfileRevisions: revisions.Items}, err
}

// profileRevisionNamed takes a revision's name, or the hash that ends it.
func profileRevisionNamed(catalog wave.Catalog, profile, text string) (*v1alpha1.AdmissionProfileRevision, error) {
	if r := cmp.Or(catalog.ProfileRevision(profile+"-"+text), catalog.ProfileRevision(text)); r != nil {
		return r, nil
	}
	return nil, fmt.Errorf("the AdmissionProfile %s has no revision %q; `kubectl admission history admissionprofile/%[1]s` lists them", profile, text)
}
