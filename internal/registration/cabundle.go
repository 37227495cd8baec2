package registration

import (
	"bytes"
	"errors"

	certutil "k8s.io/client-go/util/cert"
)

// CABundle returns the certificates in a PEM file and nothing else of it, since a tenant can read its own bundles.
func CABundle(file []byte) ([]byte, error) {
	// Behind a byte-order mark the first certificate would be skipped without a word.
	certs, err := certutil.ParseCertsPEM(bytes.TrimPrefix(file, []byte("\ufeff")))
	if err != nil {
		return nil, errors.New("it must hold valid certificates in PEM form, as text that starts with -----BEGIN CERTIFICATE-----")
	}
	return certutil.EncodeCertificates(certs...)
}
