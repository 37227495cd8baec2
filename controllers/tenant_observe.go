package controllers

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/registration"
	"clusteradmission.dev/operator/internal/snapshot"
)

// connect opens the resource's connection. When its kubeconfig is missing or broken, the last good one stays in use, so
// that pods are still served and what was set can be taken back.
func (p *tenantPass) connect(ctx context.Context) error {
	req := reconcile.Request{NamespacedName: client.ObjectKeyFromObject(p.ca)}
	path := field.NewPath("spec", "tenant", "kubeconfigSecretRef")
	queue := p.passes.queue
	for _, ref := range kubeconfigRefs(p.ca) {
		file, found, err := p.secret(ctx, path, ref)
		if err != nil {
			return err
		}
		if found {
			if err := p.pool.Connect(ctx, req.NamespacedName, file, func() { queue.AddAfter(req, settle) }); err != nil {
				p.problem(v1alpha1.ReasonInvalidKubeconfig, "%s: Secret %s: %v", path, ref.Name, err)
			}
		}
		if p.conn = p.pool.Get(req.NamespacedName); p.conn != nil {
			break
		}
	}
	p.stranded = len(p.problems) > 0
	return nil
}

// prepare chooses what the pass does, and reads the rest of what that needs.
func (p *tenantPass) prepare(ctx context.Context) (run func(context.Context) (bool, error), err error) {
	ca := p.ca
	switch {
	case !ca.DeletionTimestamp.IsZero():
		p.keep, err = snapshot.KeepOnDelete(ctx, p.live, ca)
		return p.leave, err
	case ca.Spec.Tenant == nil && ca.Status.Tenant == nil:
		return p.leave, nil
	case ca.Spec.Suspend:
		p.problems = nil
		p.problem(v1alpha1.ReasonSuspended, "spec.suspend is set, so nothing in the tenant is changed")
		return p.report, nil
	case ca.Spec.Tenant == nil && accepted(ca) && ca.Status.ServedProjectNodeSelector == nil:
		return p.leave, nil
	case p.stranded:
		return p.report, nil
	}
	return p.sync, p.readCABundles(ctx)
}

// accepted reports whether the main reconciler has seen this spec, and has checked it and found nothing wrong.
func accepted(ca *v1alpha1.ClusterAdmission) bool {
	return ca.Status.ObservedGeneration == ca.Generation && !slices.Contains([]string{
		v1alpha1.ReasonInvalidSpec, v1alpha1.ReasonUnknownVersion, v1alpha1.ReasonExistingConfig,
		v1alpha1.ReasonUnsupportedControlPlane, v1alpha1.ReasonControlPlaneNotFound, v1alpha1.ReasonControlPlaneTaken,
	}, stateOf(ca.Status.Conditions).reason)
}

// readCABundles reads each webhook's bundle, and holds the webhooks that are invalid or lack theirs.
func (p *tenantPass) readCABundles(ctx context.Context) error {
	for i, spec := range tenantSpec(p.ca).Webhooks {
		hook := tenantWebhook{TenantWebhook: spec, path: registration.Path(i)}
		before := len(p.problems)
		for _, err := range registration.ValidateWebhook(spec, hook.path) {
			p.problem(v1alpha1.ReasonInvalidSpec, "%v", err)
		}
		if ref := spec.CABundleSecretRef; ref != nil {
			path := hook.path.Child("caBundleSecretRef")
			file, found, err := p.secret(ctx, path, ref.Defaulted(v1alpha1.CABundleKey))
			if err != nil {
				return err
			}
			if hook.caBundle, err = registration.CABundle(file); found && err != nil {
				p.problem(v1alpha1.ReasonInvalidCABundle, "%s: Secret %s: %v", path, ref.Name, err)
			}
		}
		hook.held = len(p.problems) > before
		p.webhooks = append(p.webhooks, hook)
	}
	return nil
}

// secret reads one key of a Secret beside the resource. One that is missing is a problem, not an error.
func (p *tenantPass) secret(ctx context.Context, path *field.Path, ref v1alpha1.SecretKeyRef) (data []byte, found bool, err error) {
	var secret corev1.Secret
	err = p.live.Get(ctx, client.ObjectKey{Namespace: p.ca.Namespace, Name: ref.Name}, &secret)
	if apierrors.IsNotFound(err) {
		p.problem(v1alpha1.ReasonSecretNotFound, "%s: Secret %s does not exist; create it in this namespace", path, ref.Name)
		return nil, false, nil
	}
	if err != nil {
		return nil, false, fmt.Errorf("reading Secret %s: %w", ref.Name, err)
	}
	if data, found = secret.Data[ref.Key]; !found {
		p.problem(v1alpha1.ReasonSecretNotFound, "%s: Secret %s has no key %s; add it, or set key", path, ref.Name, ref.Key)
	}
	return data, found, nil
}
