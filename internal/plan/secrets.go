package plan

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
)

// SecretNames lists the Secrets, in the resource's namespace, that Build reads.
func SecretNames(in Input) []string {
	names := sets.New[string]()
	settings, _, _ := profile.Merge(in.profiles(), &in.Resource.Spec, nil)
	for _, use := range render.SecretUses(settings) {
		names.Insert(use.Ref.Name)
	}
	return sets.List(names)
}

// kubeconfigs returns those that the settings refer to, and an error for each that is not there.
func (in Input) kubeconfigs(settings v1alpha1.Settings) (map[v1alpha1.SecretKeyRef][]byte, field.ErrorList) {
	found := map[v1alpha1.SecretKeyRef][]byte{}
	var missing field.ErrorList
	for _, use := range render.SecretUses(settings) {
		secret := in.Secrets[use.Ref.Name]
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
