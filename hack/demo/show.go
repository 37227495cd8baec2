package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/test/localcluster"
)

// show is the demo itself. It fails if the tenant does not answer as the settings say.
func (s *stage) show(ctx context.Context) error {
	step("Before: the tenant admits any pod as it is")
	if err := s.admits(ctx, labels.Set{"env": "dev"}, labels.Set{"env": "dev"}); err != nil {
		return err
	}

	if err := s.showEnrollment(ctx); err != nil {
		return err
	}

	step("Giving the tenant settings of its own")
	if err := s.apply(ctx, "config/samples/clusteradmission.yaml"); err != nil {
		return err
	}
	if err := s.showInForce(ctx, labels.Set{"env": "prod"}, labels.Set{"env": "dev"}); err != nil {
		return err
	}

	step("Changing the settings: every pod now goes to the region west as well")
	const patch = `{"spec":{"podNodeSelector":{"clusterDefault":{"region":"west"},"allowed":null}}}`
	if err := s.kubectl(ctx, "patch", "clusteradmission", resource, "--type=merge", "--patch", patch); err != nil {
		return err
	}
	if err := s.showInForce(ctx, labels.Set{"env": "prod", "region": "west"}, labels.Set{"region": "east"}); err != nil {
		return err
	}
	if err := s.showHeldBack(ctx); err != nil {
		return err
	}
	step("So the tenant answers as it did")
	return s.showPods(ctx, labels.Set{"env": "prod", "region": "west"}, labels.Set{"region": "east"})
}

// apply shows a file, and applies it.
func (s *stage) apply(ctx context.Context, file string) error {
	text, err := os.ReadFile(localcluster.Path(file))
	if err != nil {
		return err
	}
	fmt.Println(indent(string(text)))
	return s.kubectl(ctx, "apply", "-f", file)
}

// showInForce waits for the rollout, and shows its files, a pod that gains a selector and one that is refused.
func (s *stage) showInForce(ctx context.Context, gained, refused labels.Set) error {
	if err := s.waitFor(ctx, "clusteradmission/"+resource, "condition=Ready"); err != nil {
		return err
	}
	if err := s.kubectl(ctx, "get", "clusteradmissions,pods"); err != nil {
		return err
	}
	if err := s.showFiles(ctx); err != nil {
		return err
	}
	step("Creating pods in the tenant cluster")
	return s.showPods(ctx, gained, refused)
}

func (s *stage) showPods(ctx context.Context, gained, refused labels.Set) error {
	if err := s.admits(ctx, nil, gained); err != nil {
		return err
	}
	_, err := localcluster.AdmitPod(ctx, s.tenants[resource], localcluster.Pod("default", refused))
	if !apierrors.IsForbidden(err) {
		return fmt.Errorf("a pod with the node selector %s should be refused, but the answer was: %v", refused, err) //nolint:errorlint // may be nil
	}
	fmt.Printf("  A pod with the node selector {%s} is refused: %v\n", refused, err)
	return nil
}

func (s *stage) waitFor(ctx context.Context, object, state string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		done <- s.kubectl(ctx, "wait", "--for="+state, object, "--timeout=5m")
	}()
	select {
	case err := <-done:
		return err
	case <-s.operator.Done():
		return s.operatorExited()
	}
}

func (s *stage) showFiles(ctx context.Context) error {
	var ca v1alpha1.ClusterAdmission
	if err := s.cluster.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: resource}, &ca); err != nil {
		return err
	}
	var configMap corev1.ConfigMap
	if err := s.cluster.Client.Get(ctx, client.ObjectKey{Namespace: namespace, Name: ca.Status.ConfigMap}, &configMap); err != nil {
		return err
	}
	step("The API server now has these flags, and the files of the ConfigMap %s", configMap.Name)
	fmt.Println(indent(strings.Join(ca.Status.Flags, "\n")))
	for _, name := range slices.Sorted(maps.Keys(configMap.Data)) {
		fmt.Printf("\n  # %s\n%s\n", name, indent(configMap.Data[name]))
	}
	return nil
}

func (s *stage) admits(ctx context.Context, asked, want labels.Set) error {
	pod, err := localcluster.AdmitPod(ctx, s.tenants[resource], localcluster.Pod("default", asked))
	if err != nil {
		return fmt.Errorf("create a pod in the tenant: %w", err)
	}
	have := labels.Set(pod.Spec.NodeSelector)
	if !maps.Equal(have, want) {
		return fmt.Errorf("a pod should have the node selector {%s}, but has {%s}", want, have)
	}
	fmt.Printf("  A pod with the node selector {%s} is admitted with {%s}\n", asked, have)
	return nil
}

func (s *stage) kubectl(ctx context.Context, args ...string) error {
	return s.kubectlIn(ctx, namespace, args...)
}

// kubectlIn shows a command as one would type it, and what it prints.
func (s *stage) kubectlIn(ctx context.Context, namespace string, args ...string) error {
	args = append([]string{"-n", namespace}, args...)
	typed := slices.Clone(args)
	for i, arg := range typed {
		if strings.Contains(arg, `"`) {
			typed[i] = "'" + arg + "'"
		}
	}
	fmt.Println("$ kubectl", strings.Join(typed, " "))
	out, _, err := localcluster.Kubectl(ctx, s.cluster.KubeconfigFile, "", args...)
	fmt.Println(indent(out))
	return err
}

func indent(text string) string {
	return "  " + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n  ")
}
