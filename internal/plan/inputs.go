package plan

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/profile"
	"clusteradmission.dev/operator/internal/render"
)

// ProfileDigest identifies what a profile gives its tenants.
func ProfileDigest(p *v1alpha1.AdmissionProfile) string {
	return digest(v1alpha1.AdmissionProfileSpec{Priority: p.Spec.Priority, Defaults: p.Spec.Defaults, Enforced: p.Spec.Enforced})
}

// ProfileChange identifies one wave of a profile: its spec, and the generation in which that was first seen, so that
// going back to an earlier spec is a new wave. Pausing is what people do first when a wave fails, so it must not count
// as the edit that lets the wave go on.
func ProfileChange(p *v1alpha1.AdmissionProfile) string {
	spec := p.Spec
	spec.Rollout = &v1alpha1.WavePolicy{MaxConcurrent: new(profile.MaxConcurrent(p))}
	prefix := digest([]string{string(p.UID), digest(spec)}) + "-"
	if strings.HasPrefix(p.Status.Change, prefix) {
		return p.Status.Change
	}
	return prefix + strconv.FormatInt(p.Generation, 10)
}

func (in Input) inputs(profiles []*v1alpha1.AdmissionProfile) v1alpha1.Inputs {
	spec := in.Resource.Spec
	own := struct {
		Settings    v1alpha1.Settings
		Selectors   []v1alpha1.NamespaceNodeSelector `json:",omitempty"`
		Kubeconfigs [][]byte                         `json:",omitempty"`
	}{Settings: spec.Settings}
	if spec.Tenant != nil {
		own.Selectors = spec.Tenant.NamespaceNodeSelectors
	}
	for _, use := range render.SecretUses(spec.Settings) {
		if secret := in.Secrets[use.Ref.Name]; secret != nil {
			own.Kubeconfigs = append(own.Kubeconfigs, secret.Data[use.Ref.Key])
		}
	}

	inputs := v1alpha1.Inputs{Own: digest(unordered(mustJSON(own)))}
	for _, p := range profiles {
		inputs.Profiles = append(inputs.Profiles, v1alpha1.MergedProfile{Name: p.Name, UID: p.UID, Digest: ProfileDigest(p), MaxConcurrent: profile.MaxConcurrent(p)})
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
		return mustJSON(object)
	case bytes.HasPrefix(value, []byte("[")) && json.Unmarshal(value, &list) == nil:
		for i := range list {
			list[i] = unordered(list[i])
		}
		slices.SortFunc(list, func(a, b json.RawMessage) int { return bytes.Compare(a, b) })
		return mustJSON(list)
	}
	return value
}
