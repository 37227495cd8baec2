package localcluster

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// Service returns a stable address, as host:port, for the Real API servers of a Deployment. Like a Service's, it gives
// each new connection to a ready pod, and refuses it if there is none.
func (k *Kubelet) Service(namespace, deployment string) (string, error) {
	s, err := k.service(types.NamespacedName{Namespace: namespace, Name: deployment})
	if err != nil {
		return "", err
	}
	return s.address(), nil
}

type service struct {
	listener net.Listener

	mu    sync.RWMutex
	ready sets.Set[string]
}

func (k *Kubelet) service(deployment types.NamespacedName) (*service, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if s := k.services[deployment]; s != nil {
		return s, nil
	}
	// Cluster API's provider for Kamaji takes no port above 32767, where the kernel's own choice would be.
	address, err := FreeAddress()
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return nil, err
	}
	s := &service{listener: listener, ready: sets.New[string]()}
	k.services[deployment] = s
	go s.serve()
	return s, nil
}

func (s *service) address() string { return s.listener.Addr().String() }

func (s *service) close() { _ = s.listener.Close() } // Nothing is lost if it fails.

func (s *service) setReady(address string, ready bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ready {
		s.ready.Insert(address)
	} else {
		s.ready.Delete(address)
	}
}

func (s *service) serve() {
	for {
		front, err := s.listener.Accept()
		if err != nil {
			return
		}
		go func() {
			back, err := s.dial()
			if err != nil {
				_ = front.Close() // That is the refusal.
				return
			}
			go pipe(back, front)
			pipe(front, back)
		}()
	}
}

// dial holds the lock, so that a pod is told to stop only when no new connection is on its way there.
func (s *service) dial() (net.Conn, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for address := range s.ready { // in random order
		return new(net.Dialer).DialContext(context.Background(), "tcp", address)
	}
	return nil, errors.New("no pod is ready")
}

// pipe copies until either side ends, which is all that an error can mean here.
func pipe(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}
