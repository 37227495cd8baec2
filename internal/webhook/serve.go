package webhook

import (
	"encoding/json"
	"net/http"

	admissionv1 "k8s.io/api/admission/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// maxReview allows for two objects of the largest size that an API server takes.
const maxReview = 7 << 20

// serve answers a review of either version, which have the same fields. The ServeHTTP of controller-runtime reads a review
// once more to learn its kind, and that is a third of what a call costs the operator.
func serve(w http.ResponseWriter, r *http.Request, handler admission.Handler) {
	var request admission.Request
	review := admissionv1.AdmissionReview{Request: &request.AdmissionRequest}
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxReview)).Decode(&review); err != nil {
		http.Error(w, "the body is not an AdmissionReview of at most 7 MiB", http.StatusBadRequest)
		return
	}
	response := (&admission.Webhook{Handler: handler}).Handle(r.Context(), request)
	w.Header().Set("Content-Type", "application/json")
	// An error means that the API server has stopped listening.
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: review.TypeMeta, Response: &response.AdmissionResponse})
}
