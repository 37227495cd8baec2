package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/operator-framework/api/pkg/manifests"
	"github.com/operator-framework/api/pkg/validation"
)

func TestBundleIsValid(t *testing.T) {
	bundle, err := manifests.GetBundleFromDir("../../bundle")
	if err != nil {
		t.Fatal(err)
	}
	validators := validation.DefaultBundleValidators.WithValidators(
		validation.ObjectValidator,
		validation.OperatorHubV2Validator,
		validation.StandardCapabilitiesValidator,
		validation.StandardCategoriesValidator,
		validation.AlphaDeprecatedAPIsValidator,
		validation.GoodPracticesValidator,
	)
	for _, result := range validators.Validate(bundle.ObjectsToValidate()...) {
		for _, problem := range append(result.Errors, result.Warnings...) {
			t.Error(problem)
		}
	}
}

func TestRefusalsLeaveTheBundleAlone(t *testing.T) {
	const deployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: clusteradmission-manager}
---
`
	for name, tt := range map[string]struct{ version, manifests, want string }{
		"a version with a v": {"v1.2.3", deployment, "with no v"},
		"no manifests":       {"1.2.3", "", "no Deployment"},
		"a kind that OLM does not take": {"1.2.3", deployment + `
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: hook}
`, "MutatingWebhookConfiguration hook: it has no place"},
		"a CRD with no sample": {"1.2.3", deployment + `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec: {names: {kind: Widget, singular: widget}}
`, "samples/widget.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			out := t.TempDir()
			err := run(strings.NewReader(tt.manifests), "../../config", out, tt.version, "bundle", filepath.Join(out, "roles.yaml"))
			if err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got the error %v, want one with %q", err, tt.want)
			}
			if written, _ := filepath.Glob(filepath.Join(out, "*")); len(written) > 0 {
				t.Errorf("wrote %v", written)
			}
		})
	}
}

func TestDisplayName(t *testing.T) {
	for name, want := range map[string]string{
		"suspend":          "Suspend",
		"configAPIVersion": "Config API Version",
		"ClusterAdmission": "Cluster Admission",
	} {
		if got := displayName(name); got != want {
			t.Errorf("displayName(%q) = %q, want %q", name, got, want)
		}
	}
}
