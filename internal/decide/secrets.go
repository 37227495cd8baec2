package decide

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
)

// SecretRefs lists the keys of Secrets, in the resource's namespace, that Plan reads.
func (s Snapshot) SecretRefs() (refs []v1alpha1.SecretKeyRef) {
	settings, _, _ := profile.Merge(s.profiles(), &s.Resource.Spec, nil)
	for _, use := range render.SecretUses(settings) {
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
