package decide

import (
	"bytes"
	"encoding/json"
	"slices"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
)

// inputs identifies what a plan is merged from.
func (s Snapshot) inputs() v1alpha1.Inputs {
	spec, g := s.Resource.Spec, s.profiles()
	own := struct {
		Settings    v1alpha1.Settings
		Selectors   []v1alpha1.NamespaceNodeSelector `json:",omitempty"`
		Kubeconfigs [][]byte                         `json:",omitempty"`
	}{Settings: spec.Settings}
	if spec.Tenant != nil {
		own.Selectors = spec.Tenant.NamespaceNodeSelectors
	}
	inputs := v1alpha1.Inputs{Spec: revision.Digest(unordered(revision.MustJSON(own))), Profiles: g.entries}
	for _, use := range render.SecretUses(spec.Settings) {
		// One that a profile overrides need not have been read.
		used := slices.ContainsFunc(s.secretRefs(g), func(ref v1alpha1.SecretKeyRef) bool { return ref.Name == use.Ref.Name })
		if secret := s.Secrets[use.Ref.Name]; used && secret != nil {
			own.Kubeconfigs = append(own.Kubeconfigs, secret.Data[use.Ref.Key])
		}
	}
	if inputs.Own = inputs.Spec; len(own.Kubeconfigs) > 0 {
		inputs.Own = revision.Digest(unordered(revision.MustJSON(own)))
	}
	return inputs
}

// ownDigest is the Own of a plan with these profiles.
func (s Snapshot) ownDigest(g given) string { return s.merging(g).inputs().Own }

// unordered sorts every list in a JSON value. A reordered list is no edit of the tenant's own.
func unordered(value json.RawMessage) json.RawMessage {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	switch {
	case bytes.HasPrefix(value, []byte("{")) && json.Unmarshal(value, &object) == nil:
		for key := range object {
			object[key] = unordered(object[key])
		}
		return revision.MustJSON(object)
	case bytes.HasPrefix(value, []byte("[")) && json.Unmarshal(value, &list) == nil:
		for i := range list {
			list[i] = unordered(list[i])
		}
		slices.SortFunc(list, func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
		return revision.MustJSON(list)
	}
	return value
}
