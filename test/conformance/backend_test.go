//go:build conformance

package conformance

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	imagepolicyv1alpha1 "k8s.io/api/imagepolicy/v1alpha1"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/render"
	"clusteradmission.dev/operator/test/localcluster"
)

const bannedImage = "registry.example/banned:1"

// backend is the image scanner and every webhook. It refuses one image and admits all else.
type backend struct {
	*httptest.Server
	ca []byte
	// tokens holds the last bearer token that each path was called with.
	tokens sync.Map
}

func startBackend(t *testing.T) *backend {
	t.Helper()
	b := &backend{}
	b.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		b.tokens.Store(r.URL.Path, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		if err := answer(w, r); err != nil {
			t.Errorf("%s: %v", r.URL.Path, err)
		}
	}))
	t.Cleanup(b.Close)
	b.ca = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: b.Certificate().Raw})
	return b
}

func answer(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "application/json")
	if r.URL.Path == "/images" {
		var review imagepolicyv1alpha1.ImageReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			return err
		}
		review.Status = imagepolicyv1alpha1.ImageReviewStatus{Allowed: review.Spec.Containers[0].Image != bannedImage, Reason: "scanned"}
		return json.NewEncoder(w).Encode(review)
	}
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		return err
	}
	review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	return json.NewEncoder(w).Encode(review)
}

// input points the settings' kubeconfigs and static webhooks at the backend. Each token is the key that holds it.
func (b *backend) input(settings v1alpha1.Settings) render.Input {
	in := render.Input{Settings: *settings.DeepCopy(), Kubeconfigs: map[v1alpha1.SecretKeyRef][]byte{}}
	for _, use := range render.SecretUses(settings) {
		in.Kubeconfigs[use.Ref] = fmt.Appendf(nil, "users: [{name: %q, user: {token: %s}}]", b.Listener.Addr(), use.Ref.Key)
		if use.Ref.Name == "scanner" {
			in.Kubeconfigs[use.Ref] = localcluster.Kubeconfig(&rest.Config{
				Host: b.URL + "/images", BearerToken: use.Ref.Key, TLSClientConfig: rest.TLSClientConfig{CAData: b.ca},
			})
		}
	}
	address := fmt.Appendf(nil, `"caBundle":%q,"url":"%s`, base64.StdEncoding.EncodeToString(b.ca), b.URL)
	for i, manifest := range in.Settings.StaticManifests {
		in.Settings.StaticManifests[i].Raw = bytes.ReplaceAll(manifest.Raw, []byte(`"url":"https://hooks.example`), address)
	}
	return in
}

func (b *backend) wasCalled(path, token string) error {
	if got, _ := b.tokens.Load(path); got != token {
		return fmt.Errorf("%s was called with the token %v, want %s", path, got, token)
	}
	return nil
}
