package cli

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/wave"
)

func (s source) undoProfile(ctx context.Context, name string, o undoOptions) (r undoReport, err error) {
	p, catalog, err := s.profileAndRevisions(ctx, name)
	if err != nil {
		return r, err
	}
	r.write = annotation{object: p, key: v1alpha1.PinAnnotation}
	if o.clear && r.write.before() == "" {
		return r, nil
	}
	next := wave.RevisionOf(p)
	if !o.clear {
		if next, err = revisionToPin(p, catalog, o.to); err != nil {
			return r, err
		}
		r.write.value = next.Name
	}

	pinned := p.DeepCopy()
	metav1.SetMetaDataAnnotation(&pinned.ObjectMeta, v1alpha1.PinAnnotation, r.write.value)
	r.Wave = new(forecast(pinned, wave.Fleet{Catalog: catalog}, time.Now()))
	switch problems := indent(r.Wave.Problems); {
	case r.Wave.Course != courseRefused:
	case o.clear:
		r.Warnings = append(r.Warnings, "the spec is invalid:\n"+problems)
	default:
		return r, fmt.Errorf("a pin would do nothing, since the AdmissionProfile %s is refused:\n%s", name, problems)
	}
	r.Summary, r.Warnings = sentence(r.Wave.Summary), append(r.Warnings, r.Wave.Warnings...)
	if r.write.value == wave.RevisionOf(p).Name {
		r.Summary += " The spec gives that revision, so the pin will end by itself."
	}
	if current := catalog.ProfileRevision(p.Status.Revision); current != nil {
		r.Change = new(compareProfileRevisions(current, next))
	}
	return r, nil
}

func revisionToPin(p *v1alpha1.AdmissionProfile, catalog wave.Catalog, to string) (_ *v1alpha1.AdmissionProfileRevision, err error) {
	if to == "" {
		if to, err = decide.EarlierProfileRevision(p); err != nil {
			return nil, fmt.Errorf("nothing was undone: %w; --to takes any revision that `kubectl admission history admissionprofile/%s` lists", err, p.Name)
		}
	}
	return profileRevisionNamed(catalog, p.Name, to)
}
