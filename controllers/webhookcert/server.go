// Package webhookcert runs the operator's webhook server on every replica. It keeps the server's certificate authority,
// and on the leader its registration in the management cluster.
package webhookcert

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"clusteradmission.dev/operator/internal/authority"
	"clusteradmission.dev/operator/internal/registration"
)

// Server serves the operator's webhooks.
type Server struct {
	webhook.Server
	// Authority is nil until it has been read.
	Authority atomic.Pointer[authority.Authority]
	// Rotated has a value when the authority has changed since one was last taken.
	Rotated chan struct{}

	address registration.Operator
	host    string
	serving atomic.Pointer[authority.Serving]
}

// NewServer returns nil when the address has neither a URL nor a Service.
func NewServer(address registration.Operator, bindAddress string) (*Server, error) {
	if address.URL == "" && address.Service == "" {
		return nil, nil
	}
	host, err := hostName(address)
	if err != nil {
		return nil, err
	}
	bindHost, bindPort, _ := net.SplitHostPort(cmp.Or(bindAddress, ":9443"))
	port, err := strconv.ParseUint(bindPort, 10, 16)
	if err != nil || port == 0 {
		return nil, fmt.Errorf("--webhook-bind-address %q must be [HOST]:PORT, such as :9443", bindAddress)
	}

	s := &Server{address: address, host: host, Rotated: make(chan struct{}, 1)}
	s.Server = webhook.NewServer(webhook.Options{Host: bindHost, Port: int(port), TLSOpts: []func(*tls.Config){
		func(config *tls.Config) { config.GetCertificate = s.certificate },
	}})
	return s, nil
}

// hostName returns the name that the serving certificate must have.
func hostName(address registration.Operator) (string, error) {
	switch {
	case address.Namespace == "":
		return "", errors.New("serving webhooks needs --namespace, the operator's own, to keep the certificate authority in")
	case address.URL != "" && address.Service != "":
		return "", errors.New("set only one of --webhook-url and --webhook-service")
	case address.Service != "":
		if len(validation.IsDNS1123Label(address.Service)) > 0 {
			return "", fmt.Errorf("--webhook-service %q must be the bare name of a Service in --namespace", address.Service)
		}
		return address.Service + "." + address.Namespace + ".svc", nil
	}
	parsed, err := url.Parse(address.URL)
	if err != nil || parsed.Hostname() == "" || strings.TrimSuffix(address.URL, "/") != "https://"+parsed.Host {
		return "", fmt.Errorf("--webhook-url %q must be https://HOST[:PORT], with no path", address.URL)
	}
	return parsed.Hostname(), nil
}

// Address returns where API servers reach the server, with the bundle of an authority if there is one.
func (s *Server) Address(trusted *authority.Authority) registration.Operator {
	address := s.address
	if trusted != nil {
		address.CABundle = trusted.Bundle()
	}
	return address
}

// use makes the server present certificates from an authority.
func (s *Server) use(current authority.Authority) error {
	if old := s.Authority.Load(); old != nil && old.Equal(current) {
		return nil
	}
	serving, err := current.Serve(s.host)
	if err != nil {
		return fmt.Errorf("issuing the serving certificate: %w", err)
	}
	s.Authority.Store(&current)
	s.serving.Store(&serving)
	select {
	case s.Rotated <- struct{}{}:
	default:
	}
	return nil
}

func (s *Server) certificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	serving := s.serving.Load()
	if serving == nil {
		return nil, errors.New("the certificate authority has not been read yet")
	}
	return serving.At(time.Now())
}
