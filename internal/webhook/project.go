// Package webhook holds the admission handlers that the operator serves.
package webhook

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"strings"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	admissionv1 "k8s.io/api/admission/v1"
	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/authority"
	"clusteradmission.dev/operator/internal/nodeselector"
	"clusteradmission.dev/operator/internal/tenant"
)

// ProjectPattern matches the paths that ProjectPath gives.
const ProjectPattern = "/project/{half}/{namespace}/{name}/{uid}/{token}"

// projectTimeout bounds the wait for a tenant's connection and its namespace.
const projectTimeout = 10 * time.Second

// ProjectPath returns where one half of a resource's project node selector is served. The path ends in a secret, so that
// one tenant cannot ask about another's namespaces.
func ProjectPath(ca *v1alpha1.ClusterAdmission, half v1alpha1.WebhookType, tokens authority.Authority) string {
	subject := path.Join(ca.Namespace, ca.Name, string(ca.UID))
	return path.Join("/project", strings.ToLower(string(half)), subject, tokens.Token(subject))
}

// Project serves the project node selector of every tenant that cannot load it from disk.
type Project struct {
	Resources client.Reader
	Tenants   *tenant.Pool
	// Authority returns nil until it has been read.
	Authority func() *authority.Authority
}

// ServeHTTP checks the path's secret before anything else, so a wrong one does not even tell whether a resource exists.
func (p *Project) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	resource := types.NamespacedName{Namespace: r.PathValue("namespace"), Name: r.PathValue("name")}
	uid := r.PathValue("uid")
	tokens := p.Authority()
	if tokens == nil || subtle.ConstantTimeCompare([]byte(r.PathValue("token")), []byte(tokens.Token(resource.String()+"/"+uid))) != 1 {
		http.NotFound(w, r)
		return
	}

	var ca v1alpha1.ClusterAdmission
	// The copy would cost more than all the rest, and nothing here changes the resource.
	if err := p.Resources.Get(r.Context(), resource, &ca, client.UnsafeDisableDeepCopy); err != nil && !apierrors.IsNotFound(err) {
		http.Error(w, "the operator is starting", http.StatusServiceUnavailable)
		return
	}
	handler := projectHandler{tenants: p.Tenants, resource: resource, mutating: r.PathValue("half") == "mutating"}
	if string(ca.UID) == uid {
		handler.settings = ca.Status.ServedProjectNodeSelector
	}
	(&admission.Webhook{Handler: handler}).ServeHTTP(w, r)
}

type projectHandler struct {
	tenants  *tenant.Pool
	resource types.NamespacedName
	mutating bool
	// settings is nil for a registration that has outlived its purpose, which must not stop the tenant's pods.
	settings *v1alpha1.ProjectNodeSelector
}

func (h projectHandler) Handle(ctx context.Context, req admission.Request) admission.Response {
	creation := req.Operation == admissionv1.Create && req.Resource.Resource == "pods" && req.SubResource == ""
	if h.settings == nil || !creation || req.Namespace == nodeselector.ExemptNamespace {
		return admission.Allowed("")
	}
	var pod struct {
		Spec struct {
			NodeSelector labels.Set `json:"nodeSelector"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(req.Object.Raw, &pod); err != nil {
		return admission.Errored(http.StatusBadRequest, err)
	}
	namespace, err := h.namespace(ctx, req.Namespace)
	if err != nil {
		return h.unable(err)
	}
	selector, err := nodeselector.ForProject(req.Namespace, namespace.Annotations, h.settings.Default.Labels())
	if err != nil {
		return admission.Denied(err.Error())
	}
	merged, err := selector.Merge(pod.Spec.NodeSelector)
	if err == nil && !h.mutating {
		err = selector.Require(pod.Spec.NodeSelector)
	}
	switch {
	case err != nil:
		return admission.Denied(err.Error())
	case len(merged) == len(pod.Spec.NodeSelector):
		return admission.Allowed("")
	}
	return admission.Patched("", jsonpatch.NewOperation("add", "/spec/nodeSelector", merged))
}

func (h projectHandler) namespace(ctx context.Context, name string) (*tenant.Namespace, error) {
	ctx, cancel := context.WithTimeout(ctx, projectTimeout)
	defer cancel()
	conn, err := h.tenants.Wait(ctx, h.resource)
	if err != nil {
		return nil, err
	}
	return conn.Namespace(ctx, name)
}

// unable applies the failure policy. The API server applies it only when it gets no answer, and takes an error for a refusal.
func (h projectHandler) unable(err error) admission.Response {
	_, why := tenant.Explain(err)
	message := "the project node selector could not read the pod's namespace: " + why
	if h.settings.FailurePolicy == admissionregistrationv1.Fail {
		return admission.Errored(http.StatusServiceUnavailable, errors.New(message))
	}
	return admission.Allowed("").WithWarnings(message)
}
