package controllers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/controlplane"
	"clusteradmission.dev/operator/internal/plan"
	"clusteradmission.dev/operator/internal/rollout"
	"clusteradmission.dev/operator/internal/snapshot"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=kamaji.clastix.io,resources=tenantcontrolplanes,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=pods/log,verbs=get

// observe reads all that the pass depends on, and plans.
func (r *admissionReconciler) observe(ctx context.Context, p *pass) error {
	if p.Resource.Spec.ControlPlane != nil {
		if err := r.observeControlPlane(ctx, p); err != nil || p.Workload == nil {
			return err
		}
	}
	in, err := r.planInput(ctx, p.Resource, p.Workload)
	if err != nil {
		return err
	}
	if current, ok := p.Revisions[p.Resource.Status.MountedRevision]; ok {
		in.Current = &current
	}
	var refusal *plan.Refusal
	if p.Wanted, refusal = plan.Build(in); refusal != nil {
		if p.refuse(refusal.Reason, refusal.Message()); refusal.Reason == v1alpha1.ReasonInvalidSpec && len(refusal.Profiles) > 0 {
			p.refusedOwn = refusal.Own
		}
		return nil
	}
	return r.observePace(ctx, p, in.Profiles)
}

// observePace finds out whether the wanted change comes from profiles. A retry is the user's own doing, and so is a
// move to another control plane.
func (r *admissionReconciler) observePace(ctx context.Context, p *pass, profiles []v1alpha1.AdmissionProfile) error {
	if p.Retry() || p.moved() {
		return nil
	}
	p.pace = rollout.PaceOf(p.Resource.Status.Inputs, p.Wanted.Inputs, profiles)
	p.pace.Held = cmp.Or(r.slots.halted(p.pace.Waves), p.pace.Held)
	if !p.pace.Deletion {
		return nil
	}
	going, err := snapshot.CRDIsGoing(ctx, r.live, "admissionprofiles")
	if going {
		p.pace.Held = "held back, since the profiles went with their CRD, which must not restart the fleet"
	}
	return err
}

// observeControlPlane leaves the pass without a workload, and refused, unless there is one that this resource may touch.
func (r *admissionReconciler) observeControlPlane(ctx context.Context, p *pass) error {
	ca, ref := p.Resource, p.Resource.Spec.ControlPlane.Defaulted()
	workload, err := r.readWorkload(ctx, ca.Namespace, ref)
	if err != nil {
		return err
	}
	if workload == nil {
		p.refuse(v1alpha1.ReasonControlPlaneNotFound,
			fmt.Sprintf("spec.controlPlane.name: there is no %s in this namespace; create it or correct the name", ref))
		return nil
	}
	holder, err := r.holder(ctx, ca, workload)
	if err != nil {
		return err
	}
	if holder != ca.Name {
		p.refuse(v1alpha1.ReasonControlPlaneTaken, fmt.Sprintf(
			"spec.controlPlane.name: %s belongs to the ClusterAdmission %s; move these settings there, or delete that one", ref, holder))
		return nil
	}

	p.Workload, p.stored = workload, recall(ca, workload)
	if p.Deployment, err = r.deploymentOf(ctx, workload); err != nil {
		return err
	}
	if p.Pods, err = r.podsOf(ctx, p.Deployment); err != nil {
		return err
	}
	p.Revisions, err = r.loadRevisions(ctx, ca, workload)
	return err
}

// recall gives a workload that the resource holds the record that it may have lost, and returns the object as it was.
func recall(ca *v1alpha1.ClusterAdmission, workload controlplane.Workload) controlplane.Object {
	object := workload.Object()
	if _, has := controlplane.RecordOf(object); has || ca.Status.ControlPlane == nil || *ca.Status.ControlPlane != workload.Ref() {
		return object
	}
	stored := deepCopy(object)
	controlplane.Recall(object, ca.Status.MountRecord)
	return stored
}

func deepCopy(object controlplane.Object) controlplane.Object {
	return object.DeepCopyObject().(controlplane.Object) // A copy has its original's type.
}

// readWorkload returns nil if there is none. It asks the server: a fleet's Deployments would be most of the operator's
// memory, and a stale one would look like drift.
func (r *admissionReconciler) readWorkload(ctx context.Context, namespace string, ref v1alpha1.ControlPlaneRef) (controlplane.Workload, error) {
	key := types.NamespacedName{Namespace: namespace, Name: ref.Name}
	if ref.Kind == v1alpha1.KindDeployment {
		deployment, err := r.readDeployment(ctx, key)
		if deployment == nil {
			return nil, err
		}
		return controlplane.FromDeployment(deployment), nil
	}
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(controlplane.TenantControlPlaneGVK)
	if err := r.live.Get(ctx, key, object); apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading %s: %w", ref, err)
	}
	return controlplane.FromTenantControlPlane(object)
}

// readDeployment returns nil if there is none.
func (r *admissionReconciler) readDeployment(ctx context.Context, key types.NamespacedName) (*appsv1.Deployment, error) {
	deployment := &appsv1.Deployment{}
	if err := r.live.Get(ctx, key, deployment); apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading Deployment %s: %w", key.Name, err)
	}
	return deployment, nil
}

func (r *admissionReconciler) deploymentOf(ctx context.Context, workload controlplane.Workload) (*appsv1.Deployment, error) {
	if deployment, ok := workload.Object().(*appsv1.Deployment); ok {
		return deployment, nil
	}
	return r.readDeployment(ctx, client.ObjectKeyFromObject(workload.Object()))
}

// holder names the resource that a control plane belongs to: the one that has mounted it, or else the oldest to name it.
func (r *admissionReconciler) holder(ctx context.Context, ca *v1alpha1.ClusterAdmission, workload controlplane.Workload) (string, error) {
	ref := workload.Ref()
	claimants, err := r.claimants(ctx, ca.Namespace, ref.Name)
	if err != nil {
		return "", err
	}
	claimants = slices.DeleteFunc(claimants, func(c v1alpha1.ClusterAdmission) bool {
		return c.Name == ca.Name || !slices.Contains(controlPlanesOf(&c), ref)
	})
	record, _ := controlplane.RecordOf(workload.Object())
	rank := func(c *v1alpha1.ClusterAdmission) int {
		switch {
		case c.Name == record.Resource:
			return 0
		case c.Status.ControlPlane != nil && *c.Status.ControlPlane == ref:
			return 1
		}
		return 2
	}
	return slices.MinFunc(append(claimants, *ca), func(a, b v1alpha1.ClusterAdmission) int {
		return cmp.Or(cmp.Compare(rank(&a), rank(&b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	}).Name, nil
}

// podsOf reads a Deployment's pods from the server, so that Ready never rests on a stale view of them.
func (r *admissionReconciler) podsOf(ctx context.Context, deployment *appsv1.Deployment) ([]corev1.Pod, error) {
	if deployment == nil {
		return nil, nil
	}
	if exist, err := r.mayHavePods(ctx, deployment); err != nil || !exist {
		return nil, err
	}
	selector, err := metav1.LabelSelectorAsSelector(deployment.Spec.Selector)
	if err != nil {
		return nil, fmt.Errorf("reading the selector of Deployment %s: %w", deployment.Name, err)
	}
	var pods corev1.PodList
	if err := r.live.List(ctx, &pods, client.InNamespace(deployment.Namespace), client.MatchingLabelsSelector{Selector: selector}); err != nil {
		return nil, fmt.Errorf("listing the pods of Deployment %s: %w", deployment.Name, err)
	}
	// Selectors may overlap.
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		name, ok := deploymentOfPod(&pod)
		return !ok || name != anyDeployment && name != deployment.Name
	}), nil
}

// planInput reads what a plan needs besides the resource and its workload. Secrets come from the server each time, so
// that none stays in memory.
func (r *admissionReconciler) planInput(ctx context.Context, ca *v1alpha1.ClusterAdmission, workload controlplane.Workload) (plan.Input, error) {
	in, err := r.withProfiles(ctx, ca)
	if err != nil {
		return in, err
	}
	in.Workload, in.Secrets = workload, map[string]*corev1.Secret{}
	for _, name := range plan.SecretNames(in) {
		secret := &corev1.Secret{}
		if err := r.live.Get(ctx, types.NamespacedName{Namespace: ca.Namespace, Name: name}, secret); err == nil {
			in.Secrets[name] = secret
		} else if !apierrors.IsNotFound(err) {
			return in, fmt.Errorf("reading Secret %s: %w", name, err)
		}
	}
	return in, nil
}

// withProfiles is as much of a plan's input as decides the settings.
func (r *admissionReconciler) withProfiles(ctx context.Context, ca *v1alpha1.ClusterAdmission) (plan.Input, error) {
	profiles, err := listProfiles(ctx, r.client)
	in := plan.Input{Resource: ca, Profiles: profiles}
	if len(profiles) == 0 {
		return in, err
	}
	namespace := snapshot.Metadata(namespaceGVK)
	if err := r.cacheFirst.Get(ctx, types.NamespacedName{Name: ca.Namespace}, namespace); err != nil {
		return in, fmt.Errorf("reading the namespace's labels: %w", err)
	}
	in.NamespaceLabels = namespace.Labels
	return in, nil
}

// fatalLine returns the last words of the API server that crashed. A rollback must not wait for a node that does not
// answer, so a log that cannot be had quickly is reported as that.
func (r *admissionReconciler) fatalLine(ctx context.Context, p *pass, step rollout.Step) string {
	if step.Crashed.TerminationMessage != "" {
		return rollout.FatalLine(step.Crashed.TerminationMessage)
	}
	ctx, cancel := context.WithTimeout(ctx, 8*time.Second)
	defer cancel()
	// Some releases print their whole usage, or every goroutine, after the fatal line.
	options := &corev1.PodLogOptions{
		Container: step.Crashed.Container, Previous: step.Crashed.Restarted, TailLines: new(int64(2000)), LimitBytes: new(int64(1 << 20)),
	}
	log, err := r.logs.Pods(p.Resource.Namespace).GetLogs(step.Crashed.Pod, options).DoRaw(ctx)
	if err != nil || len(log) == 0 {
		return "its log could not be read"
	}
	return rollout.FatalLine(string(log))
}
