package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/preview"
)

// checkFinalizers says why a deleted profile would not go once the operator's finalizer did.
func checkFinalizers(p *v1alpha1.AdmissionProfile) error {
	others := slices.DeleteFunc(slices.Clone(p.Finalizers), func(name string) bool { return name == v1alpha1.ProfileFinalizer })
	if len(others) == 0 {
		return nil
	}
	return fmt.Errorf("nothing was undone: the AdmissionProfile %s cannot be created again while it has the finalizer %s; "+
		"set spec.rollout.paused to hold its deletion, and have that finalizer removed", p.Name, strings.Join(others, ", "))
}

// recreate lets a deleted profile go, and creates it again. Its tenants keep it in between, since it is merely missing.
func (a *app) recreate(ctx context.Context, p *v1alpha1.AdmissionProfile) error {
	if a.dryRun {
		return nil
	}
	writer, err := a.connect()
	if err != nil {
		return err
	}
	// The server finds the name taken only once the request has been authorized, validated and admitted.
	if err := writer.Create(ctx, preview.Recreated(p), client.DryRunAll); client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("nothing was undone, since the AdmissionProfile %s could not be created again: %w", p.Name, err)
	}
	p, err = letGo(ctx, writer, p)
	if apierrors.IsForbidden(err) || errors.Is(err, errChanged) {
		return fmt.Errorf("nothing was undone: %w", err)
	}
	// After any other error the profile may be gone all the same.
	if err == nil {
		err = writer.Create(ctx, preview.Recreated(p), client.FieldOwner(fieldManager))
	}
	if err == nil {
		return nil
	}
	return errors.Join(fmt.Errorf("the AdmissionProfile %s was not created again: %w\nThe tenants that still have it keep it while it is missing. "+
		"Save the object that is printed above, and once the profile is gone, pass that to `kubectl create -f`", p.Name, err), a.print("---\n", preview.Recreated(p)))
}

var errChanged = errors.New("the profile changed meanwhile; run the command again")

// letGo removes the operator's finalizer, and returns the profile as it last was. Its deletion may have finished meanwhile.
func letGo(ctx context.Context, writer client.Client, p *v1alpha1.AdmissionProfile) (*v1alpha1.AdmissionProfile, error) {
	for range patchAttempts {
		released := p.DeepCopy()
		released.Finalizers = nil
		err := writer.Patch(ctx, released, client.MergeFromWithOptions(p, client.MergeFromWithOptimisticLock{}), client.FieldOwner(fieldManager))
		if !apierrors.IsConflict(err) {
			return p, client.IgnoreNotFound(err)
		}
		again := &v1alpha1.AdmissionProfile{}
		if err := writer.Get(ctx, client.ObjectKeyFromObject(p), again); err != nil {
			return p, client.IgnoreNotFound(err)
		}
		if again.UID != p.UID || again.Generation != p.Generation || checkFinalizers(again) != nil {
			break
		}
		p = again
	}
	return p, errChanged
}
