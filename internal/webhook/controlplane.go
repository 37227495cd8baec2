package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
)

// checkTimeout bounds the reads that can only add a warning. Past the webhook's own timeout the mount would be lost too.
const checkTimeout = time.Second

// ControlPlane puts the mounted revision back into a managed control plane while someone else writes it. It never
// refuses a write and makes none of its own.
//
// It runs on every replica, so nothing that it mounts comes from a cache. On an update the revision is the one in the
// old object, which is what the leader last wrote; on a creation it is the one in the resource's status, read afresh.
type ControlPlane struct {
	// Cache serves only to pass quickly over the new Deployments that no resource holds.
	Cache, Live client.Reader
	// Revision reads a revision from the server, and reports whether it exists in full.
	Revision func(ctx context.Context, ca *v1alpha1.ClusterAdmission, id string) (plan.Revision, bool, error)
	// PlanInput reads what a plan for the workload needs.
	PlanInput func(ctx context.Context, ca *v1alpha1.ClusterAdmission, workload controlplane.Workload) (plan.Input, error)
}

// held is a control plane's resource, and what was last mounted on it.
type held struct {
	resource *v1alpha1.ClusterAdmission
	record   controlplane.Record
	// annotation is the record as it is stored.
	annotation string
}

// Handle implements admission.Handler.
func (h *ControlPlane) Handle(ctx context.Context, req admission.Request) admission.Response {
	response, err := h.handle(ctx, req)
	if err != nil {
		return admission.Allowed("").WithWarnings(warning("the admission settings could not be checked, and the operator will repair them: %v", err))
	}
	return response
}

func (h *ControlPlane) handle(ctx context.Context, req admission.Request) (admission.Response, error) {
	allowed := admission.Allowed("")
	if isOurs(req) {
		return handBack(req)
	}
	was, err := h.find(ctx, req)
	if err != nil || was == nil {
		return allowed, err
	}
	workload, err := decodeWorkload(req.Kind.Kind, req.Object.Raw)
	if err != nil {
		return allowed, err
	}
	// The patch is taken between two objects that went through the same types, so it names only our own changes.
	before, err := json.Marshal(workload.Object())
	if err != nil {
		return allowed, err
	}
	result, warnings, err := h.remount(ctx, req, *was, workload)
	if err != nil {
		return allowed, err
	}
	after, err := json.Marshal(result.Object())
	if err != nil {
		return allowed, err
	}
	response := admission.PatchResponseFromRaw(before, after)
	if response.Result != nil && response.Result.Code == http.StatusInternalServerError {
		return allowed, fmt.Errorf("making the patch: %s", response.Result.Message)
	}
	return response.WithWarnings(warnings...), nil
}

func isOurs(req admission.Request) bool {
	var options metav1.UpdateOptions
	return json.Unmarshal(req.Options.Raw, &options) == nil && options.FieldManager == controlplane.FieldManager
}

// handBack gives the owner back, within the operator's own write, the fields that this write has just taken. The
// operator's second write does the same without us, but leaves a moment in which the owner's apply conflicts.
func handBack(req admission.Request) (admission.Response, error) {
	var before, now metav1.PartialObjectMetadata
	err := errors.Join(json.Unmarshal(req.OldObject.Raw, &before), json.Unmarshal(req.Object.Raw, &now))
	if err != nil || !controlplane.Borrowed(now.ManagedFields) {
		return admission.Allowed(""), err
	}
	entries, err := controlplane.HandBack(before.ManagedFields, now.ManagedFields)
	return admission.Patched("", jsonpatch.NewOperation("replace", "/metadata/managedFields", entries)), err
}

// find returns nil unless a resource holds the control plane, and wants it looked after.
func (h *ControlPlane) find(ctx context.Context, req admission.Request) (*held, error) {
	ref := v1alpha1.ControlPlaneRef{Kind: v1alpha1.ControlPlaneKind(req.Kind.Kind), Name: req.Name}
	holds := func(ca *v1alpha1.ClusterAdmission) bool {
		return ca.Status.ControlPlane != nil && *ca.Status.ControlPlane == ref
	}

	var was held
	var name string
	if req.Operation == admissionv1.Update {
		var old metav1.PartialObjectMetadata
		if err := json.Unmarshal(req.OldObject.Raw, &old); err != nil {
			return nil, err
		}
		was.annotation = old.Annotations[v1alpha1.MountAnnotation]
		was.record, _ = controlplane.RecordOf(&old)
		name = was.record.Resource
	} else {
		var list v1alpha1.ClusterAdmissionList
		if err := h.Cache.List(ctx, &list, client.InNamespace(req.Namespace), client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		for i := range list.Items {
			if holds(&list.Items[i]) {
				name = list.Items[i].Name
			}
		}
	}
	if name == "" {
		return nil, nil
	}

	ca := &v1alpha1.ClusterAdmission{}
	if err := h.Live.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: name}, ca); err != nil || ca.Spec.Suspend || !holds(ca) {
		return nil, client.IgnoreNotFound(err)
	}
	if was.resource = ca; req.Operation == admissionv1.Create {
		if ca.DeletionTimestamp != nil || ca.Status.MountedRevision == "" {
			return nil, nil
		}
		was.annotation = ca.Status.MountRecord
		was.record, _ = controlplane.ParseRecord(was.annotation)
		was.record.Revision = ca.Status.MountedRevision
	}
	return &was, nil
}

// remount returns the workload with the revision on it, or else as its owner wrote it.
func (h *ControlPlane) remount(ctx context.Context, req admission.Request, was held, workload controlplane.Workload) (controlplane.Workload, []string, error) {
	ca := was.resource
	var warnings []string
	if req.Operation == admissionv1.Update && isUndo(workload.Object(), was.record) {
		warnings = append(warnings, warning("the admission settings stay at revision %s; to change them, edit ClusterAdmission %s", was.record.Revision, ca.Name))
	}
	controlplane.Recall(workload.Object(), was.annotation)

	revision, found, err := h.Revision(ctx, ca, was.record.Revision)
	if err != nil {
		return nil, nil, err
	}
	if !found {
		return workload, append(warnings, warning("the files of revision %s are missing; see ClusterAdmission %s", was.record.Revision, ca.Name)), nil
	}
	placement, err := plan.Hold(ca, workload, revision, was.record)
	if err != nil {
		return workload.Unmount(), append(warnings, warning("this takes the settings of ClusterAdmission %s off the API server: %v", ca.Name, err)), nil
	}

	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	in, err := h.PlanInput(ctx, ca, workload)
	if err != nil {
		return placement.Workload, append(warnings, warning("the settings of ClusterAdmission %s could not be checked: %v", ca.Name, err)), nil
	}
	// A missing Secret holds up the next revision, and says nothing of this API server.
	if _, refusal := plan.Build(in); refusal != nil && refusal.Reason != v1alpha1.ReasonSecretNotFound {
		warnings = append(warnings, warning("this API server cannot run the settings of ClusterAdmission %s, and keeps what it can of revision %s: %s",
			ca.Name, revision.ID, refusal.Message()))
	}
	if placement.Unloadable != nil {
		warnings = append(warnings, warning("this API server cannot load revision %s of ClusterAdmission %s: %v", revision.ID, ca.Name, placement.Unloadable))
	}
	return placement.Workload, warnings, nil
}

// isUndo recognises `kubectl rollout undo` across a revision: it rewinds the annotations, our record among them, and
// leaves the labels.
func isUndo(object metav1.Object, last controlplane.Record) bool {
	record, _ := controlplane.RecordOf(object)
	return object.GetLabels()[v1alpha1.ResourceLabel] != "" && record.Revision != last.Revision
}

func decodeWorkload(kind string, raw []byte) (controlplane.Workload, error) {
	if kind == string(v1alpha1.KindDeployment) {
		deployment := &appsv1.Deployment{}
		return controlplane.FromDeployment(deployment), json.Unmarshal(raw, deployment)
	}
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(raw); err != nil {
		return nil, err
	}
	return controlplane.FromTenantControlPlane(object)
}

// warning is one line: the API server drops a warning with a control character in it.
func warning(format string, args ...any) string {
	return strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", "; ")
}
