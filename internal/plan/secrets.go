package plan

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// Merged returns what the sources come to, whether or not that could run. It leaves out what is missing.
func (t Tenant) Merged(sources revision.Sources) v1alpha1.Settings {
	sources.Own = cmp.Or(sources.Own, &v1alpha1.Settings{})
	sources.Profiles = slices.DeleteFunc(slices.Clone(sources.Profiles), func(name string) bool { return t.ProfileRevision(name) == nil })
	profiles, _, _ := t.resolve(sources)
	settings, _, _ := profile.Merge(profiles, &v1alpha1.ClusterAdmissionSpec{Settings: *sources.Own}, nil)
	return settings
}

// SecretRefs lists the keys of Secrets, in the resource's namespace, that rendering the settings reads. Each may be nil.
func SecretRefs(all ...*v1alpha1.Settings) (refs []v1alpha1.SecretKeyRef) {
	for _, settings := range all {
		for _, use := range render.SecretUses(ptr.Deref(settings, v1alpha1.Settings{})) {
			if len(validation.IsDNS1123Subdomain(use.Ref.Name)) == 0 {
				refs = append(refs, use.Ref)
			}
		}
	}
	return refs
}

func digests(kubeconfigs map[v1alpha1.SecretKeyRef][]byte) map[string]string {
	byName := map[string]string{}
	for ref, data := range kubeconfigs {
		byName[nameOf(ref)] = revision.Digest(data)
	}
	return byName
}

func nameOf(ref v1alpha1.SecretKeyRef) string { return ref.Name + "/" + ref.Key }

// shipped returns those of the kubeconfigs that one of the tenant's revisions already has.
func (t Tenant) shipped(kubeconfigs map[v1alpha1.SecretKeyRef][]byte) sets.Set[v1alpha1.SecretKeyRef] {
	shipped := sets.New[v1alpha1.SecretKeyRef]()
	for ref, data := range kubeconfigs {
		digest := revision.Digest(data)
		for _, r := range t.Revisions {
			if r.Secrets[nameOf(ref)] == digest {
				shipped.Insert(ref)
			}
		}
	}
	return shipped
}

// kubeconfigs returns those that the settings refer to, and an error for each that is not there.
func (t Tenant) kubeconfigs(settings v1alpha1.Settings) (map[v1alpha1.SecretKeyRef][]byte, field.ErrorList) {
	found := map[v1alpha1.SecretKeyRef][]byte{}
	var missing field.ErrorList
	for _, use := range render.SecretUses(settings) {
		secret := t.Secrets[use.Ref.Name]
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
