package decide

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/wave"
)

// SecretRefs lists the keys of Secrets, in the resource's namespace, that Plan reads.
func (s Snapshot) SecretRefs() []v1alpha1.SecretKeyRef { return s.secretRefs(s.profiles()) }

func (s Snapshot) secretRefs(g given) []v1alpha1.SecretKeyRef {
	settings, _, _ := profile.Merge(g.profiles, &s.Resource.Spec, nil)
	return refsIn(&settings)
}

// AllSecretRefs adds those that Next may read, since the tenant has other profile revisions or is on its way to others.
func (s Snapshot) AllSecretRefs() []v1alpha1.SecretKeyRef {
	last := s.profiles()
	refs := s.secretRefs(last)
	var others []string
	for _, e := range ptr.Deref(s.taken(), v1alpha1.Inputs{}).Profiles {
		others = append(others, wave.NameOf(e), e.Revision, e.Previous)
	}
	for _, e := range last.entries {
		status := &s.catalog().Profile(e.Name).Status
		others = append(others, status.Revision, status.StableRevision)
	}
	for _, name := range others {
		if r := s.catalog().ProfileRevision(name); r != nil {
			refs = slices.Concat(refs, refsIn(r.Spec.Defaults), refsIn(r.Spec.Enforced))
		}
	}
	return slices.DeleteFunc(append(refs, refsIn(&s.Resource.Spec.Settings)...), func(ref v1alpha1.SecretKeyRef) bool {
		return len(validation.IsDNS1123Subdomain(ref.Name)) > 0
	})
}

func refsIn(settings *v1alpha1.Settings) (refs []v1alpha1.SecretKeyRef) {
	for _, use := range render.SecretUses(ptr.Deref(settings, v1alpha1.Settings{})) {
		refs = append(refs, use.Ref)
	}
	return refs
}

// kubeconfigs returns those that the settings refer to, and an error for each that is not there.
func (s Snapshot) kubeconfigs(settings v1alpha1.Settings) (map[v1alpha1.SecretKeyRef][]byte, field.ErrorList) {
	found := map[v1alpha1.SecretKeyRef][]byte{}
	var missing field.ErrorList
	for _, use := range render.SecretUses(settings) {
		secret := s.Secrets[use.Ref.Name]
		if secret == nil {
			missing = append(missing, field.Invalid(use.Field.Child("name"), use.Ref.Name,
				"there is no such Secret; create it in the resource's namespace"))
		} else if data, ok := secret.Data[use.Ref.Key]; ok {
			found[use.Ref] = data
		} else {
			missing = append(missing, field.Invalid(use.Field.Child("key"), use.Ref.Key,
				fmt.Sprintf("the Secret %s has no such key; add it, or name the one that holds the kubeconfig", use.Ref.Name)))
		}
	}
	return found, missing
}
