package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"clusteradmission.dev/operator/test/localcluster"
)

// showEnrollment gives the tenant a profile, and writes no resource for it.
func (s *stage) showEnrollment(ctx context.Context) error {
	step("Applying a profile that enrolls every API server in the production namespaces")
	if err := s.kubectl(ctx, "label", "namespace", namespace, "tier=production"); err != nil {
		return err
	}
	if err := s.apply(ctx, "config/samples/admissionprofile.yaml"); err != nil {
		return err
	}
	if err := s.waitFor(ctx, "admissionprofile/baseline", "jsonpath={.status.ready}=1"); err != nil {
		return err
	}
	if err := s.kubectl(ctx, "get", "clusteradmissions"); err != nil {
		return err
	}
	pod := localcluster.Pod("default", nil)
	pod.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{Privileged: new(true)}
	_, err := localcluster.AdmitPod(ctx, s.tenants[resource], pod)
	if !apierrors.IsForbidden(err) {
		return fmt.Errorf("a privileged pod should be refused, but the answer was: %v", err) //nolint:errorlint // may be nil
	}
	fmt.Printf("  A privileged pod is refused: %v\n", err)
	return nil
}
