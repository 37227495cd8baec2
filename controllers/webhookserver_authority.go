package controllers

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"clusteradmission.dev/operator/internal/authority"
)

// loadAuthority reads the Secret, and writes it first if it is missing, broken or due. Any replica may: the API server
// lets one of them win, and nothing is used that it has not stored.
func (s *webhookServer) loadAuthority(ctx context.Context) error {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.address.Namespace, Name: WebhookSecretName}}
	if err := s.live.Get(ctx, s.secretKey(), secret); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading the certificate authority: %w", err)
	}
	current, err := authority.Parse(secret.Data)
	if err != nil && len(secret.Data) > 0 {
		log.FromContext(ctx).Error(err, "Replacing a broken certificate authority")
	}
	if now := time.Now(); !now.Before(current.RenewAt()) {
		if current, err = s.renew(ctx, secret, current, now); err != nil {
			return fmt.Errorf("renewing the certificate authority: %w", err)
		}
	}
	if old := s.authority.Load(); old != nil && old.Equal(current) {
		return nil
	}

	serving, err := current.Serve(s.host)
	if err != nil {
		return fmt.Errorf("issuing the serving certificate: %w", err)
	}
	s.authority.Store(&current)
	s.serving.Store(&serving)
	select {
	case s.rotated <- struct{}{}:
	default:
	}
	return nil
}

func (s *webhookServer) renew(ctx context.Context, secret *corev1.Secret, old authority.Authority, now time.Time) (authority.Authority, error) {
	renewed, err := old.Renewed(now)
	if err != nil {
		return old, err
	}
	if secret.Data, err = renewed.Data(); err != nil {
		return old, err
	}
	if secret.ResourceVersion == "" {
		return renewed, s.client.Create(ctx, secret)
	}
	return renewed, s.client.Update(ctx, secret)
}

func (s *webhookServer) certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	serving := s.serving.Load()
	if serving == nil {
		return nil, errors.New("the certificate authority has not been read yet")
	}
	return serving.At(time.Now())
}
