package integration

import (
	"context"
	"errors"
	"testing"

	"k8c.io/reconciler/pkg/reconciling"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"clusteradmission.dev/operator/api/v1alpha1"
)

// reconcileAsKubermatic puts the owner's containers and volumes back with the library that Kubermatic's controller uses.
func (tn *tenant) reconcileAsKubermatic() error {
	apiserver := func() (string, reconciling.DeploymentReconciler) {
		return tn.deployment.Name, func(d *appsv1.Deployment) (*appsv1.Deployment, error) {
			d.Spec.Template.Spec.Containers, d.Spec.Template.Spec.Volumes = tn.original.DeepCopy().Spec.Containers, nil
			return d, nil
		}
	}
	return reconciling.ReconcileDeployments(tn.t.Context(), []reconciling.NamedDeploymentReconcilerFactory{apiserver}, tn.namespace, tn.Client)
}

func markAsKubermatics(d *appsv1.Deployment) {
	metav1.SetMetaDataAnnotation(&d.Spec.Template.ObjectMeta, "kubermatic.k8c.io/last-restart", "")
}

func TestKubermaticsDeploymentIsRefused(t *testing.T) {
	tn := parallelTenant(t, hooked)
	markAsKubermatics(tn.deployment)
	tn.deploy()
	tn.create(tn.ca)

	tn.waitForStall(v1alpha1.ReasonUnsupportedControlPlane, "Kubermatic", "spec.admissionPlugins", "kubectl admission import")
	tn.must(equal(tn.original, tn.template()))
	tn.must(tn.reconcileAsKubermatic())
}

func TestKubermaticsDeploymentKeepsARevisionThatItHasWithAWarning(t *testing.T) {
	tn := parallelTenant(t, hooked)
	tn.start()
	tn.edit(markAsKubermatics)
	tn.waitForWarning("Kubermatic")
	tn.changeTo("dev")
	tn.waitFor(v1alpha1.ReasonInForce)
	tn.waitForRollout()

	t.Log("This is what the warning is about: the library waits in vain to see its update.")
	tn.eventually(func() error {
		if err := tn.reconcileAsKubermatic(); !errors.Is(err, context.DeadlineExceeded) {
			return errors.Join(errors.New("it did not time out"), err)
		}
		return nil
	})
	tn.remove(tn.ca)
	tn.eventually(tn.reconcileAsKubermatic)
}
