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
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/controlplane/kinds"
	"clusteradmission.dev/operator/internal/decide"
	"clusteradmission.dev/operator/internal/enroll"
	"clusteradmission.dev/operator/internal/migrate"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/internal/snapshot"
)

// checkTimeout bounds the reads that can only add a warning, and each that the cache can stand in for.
const checkTimeout = time.Second

// Store makes the writes that store a resource's revision.
type Store func(ctx context.Context, resource client.ObjectKey, writes []decide.Write) error

// ControlPlane returns the webhook that keeps the settings on a control plane while someone else creates or writes it. It
// refuses a write that cannot have them. It runs on every replica, so what it mounts is read from the server.
func ControlPlane(loader snapshot.Loader, store Store) http.Handler {
	return &admission.Webhook{Handler: handler{loader, store}}
}

type handler struct {
	snapshot.Loader
	store Store
}

// write is someone else's.
type write struct {
	namespace string
	// from is nil on a creation.
	from   metav1.Object
	to     controlplane.ControlPlane
	dryRun bool
}

// outcome has no control plane if the write is to stay as it is.
type outcome struct {
	controlplane.ControlPlane
	warnings []string
}

func (h handler) Handle(ctx context.Context, req admission.Request) admission.Response {
	response, err := h.respond(ctx, req)
	if err != nil {
		return admission.Denied(fmt.Sprintf("this would leave the API server without its admission settings: %v. To edit it by hand in an emergency, "+
			"give it the annotation %s=true", err, v1alpha1.UnmanagedAnnotation))
	}
	for i, warning := range response.Warnings {
		response.Warnings[i] = strings.ReplaceAll(warning, "\n", "; ") // The API server drops one with a control character.
	}
	return response
}

func (h handler) respond(ctx context.Context, req admission.Request) (_ admission.Response, err error) {
	allowed, kind := admission.Allowed(""), kinds.Of(schema.GroupVersionKind(req.Kind))
	if kind == nil {
		return allowed, nil
	}
	if isOurs(req) {
		return handBack(kind, req)
	}
	object := kind.New()
	if err := json.Unmarshal(req.Object.Raw, object); err != nil {
		return allowed, err
	}
	w, handle := write{namespace: req.Namespace, to: kind.From(object), dryRun: ptr.Deref(req.DryRun, false)}, h.create
	if req.Operation == admissionv1.Update {
		if w.from, err = metadataOf(req.OldObject.Raw); err != nil {
			return allowed, err
		}
		handle = h.update
	}
	if decide.Unmanaged(object) || w.from != nil && decide.Unmanaged(w.from) {
		return allowed, nil
	}
	result, err := handle(ctx, w)
	if err != nil || result.ControlPlane == nil {
		return allowed.WithWarnings(result.warnings...), err
	}
	// The patch is taken between two objects that went through the same types, so it names only our own changes.
	patches, err := jsonpatch.CreatePatch(revision.MustJSON(object), revision.MustJSON(result.Object()))
	return admission.Patched("", patches...).WithWarnings(result.warnings...), err
}

// update puts back the mount of the object that is being replaced.
func (h handler) update(ctx context.Context, w write) (outcome, error) {
	last, mounted := controlplane.RecordOf(w.from)
	if !mounted {
		return outcome{}, nil
	}
	ca, err := find[v1alpha1.ClusterAdmission](ctx, h.Loader, w.namespace, last.Resource)
	if err != nil {
		return w.unverified(last, err)
	}
	ref := controlplane.Ref(w.to)
	if ca != nil {
		migrate.Status(ca)
		if _, wanted := decide.LastMount(ca, ref, w.from); wanted {
			return h.remount(ctx, w, ca, last)
		}
	}
	if !last.Enrolled && !h.enrolls(ctx, w) {
		return outcome{}, nil
	}
	// Its resource is about to be created or restored, or has left it as it is.
	ca = enroll.Resource(enroll.ControlPlane{Namespace: w.namespace, Ref: ref})
	ca.Name, ca.Status.Prefix = last.Resource, last.Prefix
	return h.remount(ctx, w, ca, last)
}

func (h handler) enrolls(ctx context.Context, w write) bool {
	s := decide.Snapshot{Tenant: plan.Tenant{Resource: &v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Namespace: w.namespace}}}}
	c, isServer := enroll.Of(w.to)
	return isServer && h.Profiles(ctx, &s) == nil && enroll.Wanted(s.Catalog, s.NamespaceLabels, c)
}

func (h handler) remount(ctx context.Context, w write, ca *v1alpha1.ClusterAdmission, last controlplane.Record) (_ outcome, err error) {
	s := decide.Snapshot{Tenant: plan.Tenant{Resource: ca, Files: map[string]revision.Files{}}}
	if s.ControlPlane, err = snapshot.Complete(ctx, h.Live, ca.Namespace, w.to); err != nil {
		return w.unverified(last, err)
	}
	files, err := find[corev1.ConfigMap](ctx, h.Loader, ca.Namespace, s.FilesName(last.Revision))
	if err == nil && files != nil && !revision.IsRecord(files) {
		err = snapshot.Add(ctx, h.Live, &s, files)
	}
	if err != nil {
		return w.unverified(last, err)
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	unchecked := h.Profiles(ctx, &s)
	if unchecked == nil {
		unchecked = h.Secrets(ctx, &s)
	}
	result, warnings, err := decide.Remount(s, last, unchecked)
	if _, is := errors.AsType[decide.Unverifiable](err); is {
		return w.unverified(last, err)
	}
	return outcome{result, warnings}, err
}

// unverified lets a write pass that leaves the mount as it is, when that could not be made anew.
func (w write) unverified(last controlplane.Record, why error) (outcome, error) {
	if !last.Intact(w.to) {
		return outcome{}, fmt.Errorf("%w; try again, or see ClusterAdmission %s", why, last.Resource)
	}
	return outcome{controlplane.WithRecord(w.to, last), []string{fmt.Sprintf("the settings of ClusterAdmission %s could not be checked: %v", last.Resource, why)}}, nil
}

// find asks the server. If that fails, an object in the cache is better than a refusal.
func find[T any, P interface {
	*T
	client.Object
}](ctx context.Context, l snapshot.Loader, namespace, name string) (P, error) {
	live, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	object, err := snapshot.Find[T, P](live, l.Live, namespace, name)
	if err == nil {
		return object, nil
	}
	if cached, _ := snapshot.Find[T, P](ctx, l.Cache, namespace, name); cached != nil {
		return cached, nil
	}
	return nil, err
}
