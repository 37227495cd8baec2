package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/snapshot"
)

// checkTimeout bounds the reads that can only add a warning. Past the webhook's own timeout the mount would be lost too.
const checkTimeout = time.Second

// ControlPlane returns the webhook that puts the mounted revision back into a managed control plane while someone else
// writes it. It never refuses a write and makes none of its own.
//
// It runs on every replica, so nothing that it mounts comes from a cache. That serves only to pass quickly over the new
// objects that no resource holds, and for the profiles, which can only add a warning.
func ControlPlane(loader snapshot.Loader) http.Handler {
	handler := admission.HandlerFunc(func(ctx context.Context, req admission.Request) admission.Response {
		response, err := remount(ctx, loader, req)
		if err != nil {
			response = admission.Allowed("").WithWarnings(fmt.Sprintf("the admission settings could not be checked, and the operator will repair them: %v", err))
		}
		for i, warning := range response.Warnings {
			response.Warnings[i] = strings.ReplaceAll(warning, "\n", "; ") // The API server drops one with a control character.
		}
		return response
	})
	return &admission.Webhook{Handler: handler}
}

func remount(ctx context.Context, loader snapshot.Loader, req admission.Request) (admission.Response, error) {
	allowed, kind := admission.Allowed(""), kinds.Of(schema.GroupVersionKind(req.Kind))
	if kind == nil {
		return allowed, nil
	}
	if isOurs(req) {
		return handBack(kind, req)
	}
	ca, last, err := lastMount(ctx, loader, req)
	if ca == nil {
		return allowed, err
	}
	object := kind.New()
	if err := json.Unmarshal(req.Object.Raw, object); err != nil {
		return allowed, err
	}
	s := decide.Snapshot{Tenant: plan.Tenant{Resource: ca, Files: map[string]revision.Files{}}}
	if s.ControlPlane, err = snapshot.Complete(ctx, loader.Live, ca.Namespace, kind.From(object)); err != nil {
		return allowed, err
	}
	files, err := snapshot.Find[corev1.ConfigMap](ctx, loader.Live, ca.Namespace, revision.Name(ca.Name, last.Revision))
	if err == nil && files != nil && !revision.IsRecord(files) {
		err = snapshot.Add(ctx, loader.Live, &s, files)
	}
	if err != nil {
		return allowed, err
	}
	migrate.Status(ca)
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	unchecked := loader.Profiles(ctx, &s)
	if unchecked == nil {
		unchecked = loader.Secrets(ctx, &s)
	}

	result, warnings := decide.Remount(s, last, unchecked)
	// The patch is taken between two objects that went through the same types, so it names only our own changes.
	patches, err := jsonpatch.CreatePatch(revision.MustJSON(object), revision.MustJSON(result.Object()))
	return admission.Patched("", patches...).WithWarnings(warnings...), err
}

func isOurs(req admission.Request) bool {
	var options metav1.UpdateOptions
	return json.Unmarshal(req.Options.Raw, &options) == nil && options.FieldManager == controlplane.FieldManager
}

// handBack gives the owner back, within the operator's own write, the fields that this write has just taken. The
// operator's second write does the same without us, but leaves a moment in which the owner's apply conflicts.
func handBack(kind *controlplane.Kind, req admission.Request) (admission.Response, error) {
	now, err := metadataOf(req.Object.Raw)
	if err != nil || !kind.Borrowed(now.ManagedFields) {
		return admission.Allowed(""), err
	}
	before, err := metadataOf(req.OldObject.Raw)
	if err != nil {
		return admission.Allowed(""), err
	}
	entries, err := controlplane.HandBack(before.ManagedFields, now.ManagedFields)
	return admission.Patched("", jsonpatch.NewOperation("replace", "/metadata/managedFields", entries)), err
}

// metadataOf stops at the metadata, which a server writes before the much longer spec.
func metadataOf(object []byte) (*metav1.ObjectMeta, error) {
	metadata, fields := &metav1.ObjectMeta{}, json.NewDecoder(bytes.NewReader(object))
	_, err := fields.Token()
	for err == nil {
		if name, _ := fields.Token(); name == "metadata" {
			return metadata, fields.Decode(metadata)
		}
		err = fields.Decode(&json.RawMessage{})
	}
	return metadata, err
}

// lastMount returns no resource unless one holds the control plane, and wants it looked after.
func lastMount(ctx context.Context, loader snapshot.Loader, req admission.Request) (ca *v1alpha1.ClusterAdmission, last controlplane.Record, err error) {
	ref := v1alpha1.ControlPlaneRef{Kind: v1alpha1.ControlPlaneKind(req.Kind.Kind), Name: req.Name}
	var old metav1.Object
	if req.Operation == admissionv1.Update {
		old, err = metadataOf(req.OldObject.Raw)
		last, _ = controlplane.RecordOf(old)
	} else {
		var claimants []v1alpha1.ClusterAdmission
		claimants, err = snapshot.Claimants(ctx, loader.Cache, req.Namespace, req.Name)
		if i := slices.IndexFunc(claimants, func(c v1alpha1.ClusterAdmission) bool { return plan.Holds(&c, ref) }); i >= 0 {
			last.Resource = claimants[i].Name
		}
	}
	if last.Resource == "" {
		return nil, last, err
	}
	if ca, err = snapshot.Find[v1alpha1.ClusterAdmission](ctx, loader.Live, req.Namespace, last.Resource); ca != nil {
		if last, wanted := decide.LastMount(ca, ref, old); wanted {
			return ca, last, nil
		}
	}
	return nil, last, err
}
