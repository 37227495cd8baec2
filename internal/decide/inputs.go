package decide

import (
	"bytes"
	"encoding/json"
	"slices"

	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/wave"
)

func (s Snapshot) inputs(profiles []*v1alpha1.AdmissionProfile) v1alpha1.Inputs {
	spec := s.Resource.Spec
	own := struct {
		Settings    v1alpha1.Settings
		Selectors   []v1alpha1.NamespaceNodeSelector `json:",omitempty"`
		Kubeconfigs [][]byte                         `json:",omitempty"`
	}{Settings: spec.Settings}
	if spec.Tenant != nil {
		own.Selectors = spec.Tenant.NamespaceNodeSelectors
	}
	for _, use := range render.SecretUses(spec.Settings) {
		if secret := s.Secrets[use.Ref.Name]; secret != nil {
			own.Kubeconfigs = append(own.Kubeconfigs, secret.Data[use.Ref.Key])
		}
	}

	inputs := v1alpha1.Inputs{Own: revision.Digest(unordered(revision.MustJSON(own)))}
	for _, p := range profiles {
		inputs.Profiles = append(inputs.Profiles, v1alpha1.MergedProfile{
			Name: p.Name, UID: p.UID, Digest: wave.ProfileDigest(p), MaxConcurrent: profile.MaxConcurrent(p),
			WorkloadCheck: ptr.Deref(p.Spec.Rollout, v1alpha1.WavePolicy{}).WorkloadCheck,
		})
	}
	return inputs
}

// unordered sorts every list in a JSON value. A reordered list is no edit of the tenant's own, which would take it past
// a paused wave.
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
