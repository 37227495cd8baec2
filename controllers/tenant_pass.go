package controllers

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/controllers/internal/kube"
	"clusteradmission.dev/operator/internal/tenant"
)

const (
	// passTimeout bounds one pass, and so how long an edit or a deletion waits behind a slow tenant.
	passTimeout = 30 * time.Second
	// takeBackTimeout is how long a tenant that fails holds up a deletion. It outlasts a restart of its API server.
	takeBackTimeout = time.Minute

	// A condition's message shows this many problems, and this much of each.
	problemsShown = 5
	problemLength = 1000
)

// tenantPass is one look at one tenant: what was read for it, and what came of it.
type tenantPass struct {
	*tenantReconciler
	// ca is the resource that the pass acts on. Writes go through stored, which their replies bring up to date.
	ca, stored *v1alpha1.ClusterAdmission
	conn       *tenant.Connection
	webhooks   []tenantWebhook
	// stranded is set when the kubeconfig is missing or broken. Then conn is the last good one, or nil.
	stranded bool
	// keep is set when a deletion leaves the tenant as it is.
	keep bool

	problems []tenantProblem
	// written names what the pass changed in the tenant.
	written []string
	// unfinished is set when the pass could not tell whether all is well, and the next one will.
	unfinished bool
	// retry is set when no watch will say that a problem is over.
	retry bool
}

type tenantProblem struct{ reason, message string }

func (p *tenantPass) problem(reason, format string, args ...any) {
	p.problems = append(p.problems, tenantProblem{reason, fmt.Sprintf(format, args...)})
}

// ok reports whether a request to the tenant worked, and records why not.
func (p *tenantPass) ok(ctx context.Context, action string, err error) bool {
	switch {
	case err == nil:
		return true
	case errors.Is(err, tenant.ErrStarting):
		p.unfinished = true
	case lostRace(err), ctx.Err() != nil && len(p.written) > 0:
		p.unfinished, p.retry = true, true
	default:
		log.FromContext(ctx).Info("A request to the tenant failed", "action", action, "error", err)
		reason, message := tenant.Explain(err)
		p.problem(reason, "cannot %s: %s", action, message)
		p.retry = true
	}
	return false
}

// sync puts what the resource asks for into the tenant.
func (p *tenantPass) sync(ctx context.Context) (retry bool, err error) {
	inTenant, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	running, err := p.conn.Release(inTenant)
	if !p.ok(inTenant, "read the tenant's version", err) {
		return p.report(ctx)
	}

	// What a removal needs is stored before there is anything to remove.
	if err := kube.PatchFinalizer(ctx, p.client, p.stored, v1alpha1.TenantFinalizer, true); err != nil {
		return true, err
	}
	known := v1alpha1.TenantStatus{KubernetesVersion: running.String(), KubeconfigSecretRef: kubeconfigRefs(p.ca)[0]}
	if err := kube.UpdateStatus(ctx, p.client, p.live, p.stored, func(s *v1alpha1.ClusterAdmissionStatus) { s.Tenant = &known }); err != nil {
		return true, err
	}

	p.syncConfigurations(inTenant)
	p.syncSelectors(inTenant)
	return p.report(ctx)
}

// leave takes back what was set, then lets the resource go. It gives up on a tenant that keeps failing.
func (p *tenantPass) leave(ctx context.Context) (retry bool, err error) {
	if p.conn != nil {
		p.problems = nil
		inTenant, cancel := context.WithTimeout(ctx, passTimeout)
		defer cancel()
		p.takeBack(inTenant)
	}
	if len(p.problems) > 0 || p.unfinished {
		if !p.outOfTime() {
			return true, p.awaitTenant(ctx)
		}
		why := "it is too slow"
		if len(p.problems) > 0 {
			why = p.problems[0].message
		}
		p.events.Eventf(p.ca, nil, corev1.EventTypeWarning, "TenantAbandoned", "TakeBack",
			"Gave up taking back what was set in the tenant: %.900s", why)
	}

	p.announce()
	if p.ca.DeletionTimestamp.IsZero() {
		if err := kube.UpdateStatus(ctx, p.client, p.live, p.stored, func(s *v1alpha1.ClusterAdmissionStatus) {
			s.Tenant = nil
			meta.RemoveStatusCondition(&s.Conditions, v1alpha1.ConditionTenantSynced)
		}); err != nil {
			return false, client.IgnoreNotFound(err)
		}
	}
	return false, client.IgnoreNotFound(kube.PatchFinalizer(ctx, p.client, p.stored, v1alpha1.TenantFinalizer, false))
}

// outOfTime allows a single attempt when the kubeconfig is gone, as it is when the namespace is being deleted, and when
// there is probably nothing to take back.
func (p *tenantPass) outOfTime() bool {
	known := p.ca.Status.Tenant
	if known == nil || p.stranded || p.keep && p.ca.Status.ServedProjectNodeSelector == nil {
		return true
	}
	return known.TakeBackDeadline != nil && time.Now().After(known.TakeBackDeadline.Time)
}

func (p *tenantPass) awaitTenant(ctx context.Context) error {
	p.announce()
	condition := p.condition()
	return client.IgnoreNotFound(kube.UpdateStatus(ctx, p.client, p.live, p.stored, func(s *v1alpha1.ClusterAdmissionStatus) {
		if s.Tenant != nil && s.Tenant.TakeBackDeadline == nil {
			s.Tenant.TakeBackDeadline = new(metav1.NewTime(time.Now().Add(takeBackTimeout)))
		}
		if len(p.problems) > 0 {
			meta.SetStatusCondition(&s.Conditions, condition)
		}
	}))
}

// report writes TenantSynced. A pass that has found nothing wrong so far leaves it as it is, so that neither an edit nor
// a restart of the operator makes it flap.
func (p *tenantPass) report(ctx context.Context) (retry bool, err error) {
	p.announce()
	if p.unfinished && len(p.problems) == 0 {
		return p.retry, nil
	}
	condition := p.condition()
	return p.retry, client.IgnoreNotFound(kube.UpdateStatus(ctx, p.client, p.live, p.stored, func(s *v1alpha1.ClusterAdmissionStatus) {
		meta.SetStatusCondition(&s.Conditions, condition)
	}))
}

func (p *tenantPass) condition() metav1.Condition {
	condition := metav1.Condition{
		Type: v1alpha1.ConditionTenantSynced, ObservedGeneration: p.ca.Generation,
		Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonSynced, Message: "The tenant has what spec.tenant asks for",
	}
	if len(p.problems) > 0 {
		messages := make([]string, len(p.problems))
		for i, problem := range p.problems {
			messages[i] = fmt.Sprintf("%.*s", problemLength, problem.message)
		}
		condition.Status, condition.Reason, condition.Message = metav1.ConditionFalse, p.problems[0].reason, firstFew(messages, ". ")
	}
	return condition
}

func (p *tenantPass) announce() {
	if len(p.written) > 0 {
		p.events.Eventf(p.ca, nil, corev1.EventTypeNormal, "TenantChanged", "Sync", "Changed in the tenant: %s", firstFew(p.written, ", "))
	}
}

func firstFew(items []string, separator string) string {
	if len(items) <= problemsShown {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s%sand %d more", strings.Join(items[:problemsShown], separator), separator, len(items)-problemsShown)
}
