//go:build platforms

package platforms

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"math/big"
	"net"
	"path/filepath"
	"time"

	"k8s.io/client-go/util/keyutil"

	"clusteradmission.dev/operator/test/localcluster"
)

// etcd is the tenants' store. Both platforms insist on TLS, and one certificate serves as authority, server and client.
type etcd struct {
	address          string
	certificate, key []byte
}

func startEtcd() (*etcd, error) {
	e := &etcd{}
	binary, binaryErr := localcluster.Binary("etcd")
	dir, dirErr := cluster.TempDir()
	peer, peerErr := localcluster.FreeAddress()
	var err error
	e.address, err = localcluster.FreeAddress()
	if err := errors.Join(binaryErr, dirErr, peerErr, err, e.makeCertificate()); err != nil {
		return nil, err
	}
	if err := writeFiles(dir, map[string][]byte{"tls.crt": e.certificate, "tls.key": e.key}); err != nil {
		return nil, err
	}
	certificate := filepath.Join(dir, "tls.crt")
	_, err = cluster.Run(binary, "--data-dir="+filepath.Join(dir, "data"), "--listen-peer-urls=http://"+peer,
		"--listen-client-urls=https://"+e.address, "--advertise-client-urls=https://"+e.address,
		"--cert-file="+certificate, "--key-file="+filepath.Join(dir, "tls.key"), "--trusted-ca-file="+certificate, "--client-cert-auth")
	return e, err
}

func (e *etcd) makeCertificate() error {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return err
	}
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "root"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(1, 0, 0), IsCA: true, BasicConstraintsValid: true,
		KeyUsage:    x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	e.certificate = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	e.key, err = keyutil.MarshalPrivateKeyToPEM(key)
	return err
}
