package cli

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// unknownSource stands for whoever turned a plugin on, if that is in something that may not be read.
const unknownSource = "earlier settings, or something not read"

// permittedStatus reports as much of a tenant as the user may read, and names the rest.
func (s source) permittedStatus(ctx context.Context, resource *v1alpha1.ClusterAdmission) (tenantReport, error) {
	permitted := &permittedReader{Reader: s.cluster}
	s.cluster = permitted
	report, err := s.tenantStatus(ctx, resource)
	if err != nil || len(permitted.unread) == 0 {
		return report, err
	}
	report.Unread = permitted.unread
	if len(report.Replicas) == 0 {
		report.Running = resource.Status.Running // What the operator last saw of the pods.
	}
	for i := range report.Plugins {
		plugin := &report.Plugins[i]
		if slices.Equal(plugin.By, []string{earlierSettings}) {
			plugin.By = []string{unknownSource}
		}
		if report.Running != nil {
			plugin.Running = new(slices.Contains(report.Running.EnabledPlugins, plugin.Name))
		}
	}
	return report, nil
}

func describeUnread(p *page, unread []string) {
	if len(unread) > 0 {
		p.line("\nThis report is incomplete, because you may not read:\n%s", indent(unread))
	}
}

// permittedReader takes what may not be read for absent, and keeps its name. It is not for concurrent use.
type permittedReader struct {
	client.Reader
	unread []string
}

func (r *permittedReader) Get(ctx context.Context, key client.ObjectKey, into client.Object, options ...client.GetOption) error {
	err := r.Reader.Get(ctx, key, into, options...)
	if !apierrors.IsForbidden(err) {
		return err
	}
	r.note("the " + kindOf(into) + " " + strings.TrimPrefix(key.String(), "/"))
	return apierrors.NewNotFound(schema.GroupResource{Resource: kindOf(into)}, key.Name)
}

func (r *permittedReader) List(ctx context.Context, into client.ObjectList, options ...client.ListOption) error {
	err := r.Reader.List(ctx, into, options...)
	if !apierrors.IsForbidden(err) {
		return err
	}
	r.note("the " + strings.TrimSuffix(kindOf(into), "List") + "s")
	return nil
}

func (r *permittedReader) note(what string) {
	if !slices.Contains(r.unread, what) {
		r.unread = append(r.unread, what)
	}
}

func kindOf(object runtime.Object) string {
	kind, _ := apiutil.GVKForObject(object, scheme) // The client has just made a request for it.
	return kind.Kind
}
