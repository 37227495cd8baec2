// Package kubeconfig reads kubeconfigs that a tenant's owner supplies. Such a file must not make its reader run a command,
// read a file or use a proxy, and no message may quote more of it than a user's name, since messages end up in a status.
package kubeconfig

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

var (
	syntaxError  = regexp.MustCompile(`^yaml: (line \d+):`)
	repeatedName = regexp.MustCompile(`duplicate name .* in list`)
)

// Parse reads any kubeconfig. The parser's own errors quote it, so only their gist is passed on.
func Parse(data []byte) (*clientcmdapi.Config, error) {
	config, err := clientcmd.Load(data)
	if err == nil {
		return config, nil
	}
	fix := "check it with `kubectl config view --kubeconfig FILE`, and that it is not base64-encoded twice"
	if line := syntaxError.FindStringSubmatch(err.Error()); line != nil {
		fix = "correct the YAML at " + line[1]
	} else if runtime.IsNotRegisteredError(err) {
		fix = "it must have apiVersion v1 and kind Config"
	} else if repeatedName.MatchString(err.Error()) {
		fix = "two of its users, clusters or contexts have the same name"
	}
	return nil, errors.New("it does not parse as a kubeconfig; " + fix)
}

// Load parses a kubeconfig that holds everything inline. It may have only users.
func Load(data []byte) (*clientcmdapi.Config, error) {
	config, err := Parse(data)
	if err != nil {
		return nil, err
	}
	if len(config.Clusters) == 0 && len(config.AuthInfos) == 0 {
		return nil, errors.New("the kubeconfig has no clusters and no users")
	}
	if used := forbiddenFields(config); len(used) > 0 {
		return nil, fmt.Errorf("the kubeconfig uses %s, and may not run a command, use a proxy or refer to a file; "+
			"put a token or certificates inline, as `kubectl config view --flatten` does", strings.Join(used, ", "))
	}
	return config, nil
}

func forbiddenFields(config *clientcmdapi.Config) []string {
	used := sets.New[string]()
	note := func(name string, present bool) {
		if present {
			used.Insert(name)
		}
	}
	for _, cluster := range config.Clusters {
		note("proxy-url", cluster.ProxyURL != "")
		note("certificate-authority", cluster.CertificateAuthority != "")
	}
	for _, user := range config.AuthInfos {
		note("exec", user.Exec != nil)
		note("auth-provider", user.AuthProvider != nil)
		note("client-certificate", user.ClientCertificate != "")
		note("client-key", user.ClientKey != "")
		note("tokenFile", user.TokenFile != "")
	}
	return sets.List(used)
}

// RESTConfig returns the connection that the current context of a loaded kubeconfig describes.
func RESTConfig(config *clientcmdapi.Config) (*rest.Config, error) {
	context := config.Contexts[config.CurrentContext]
	switch {
	case context == nil:
		return nil, errors.New("the kubeconfig's current-context must name one of its contexts")
	case config.Clusters[context.Cluster] == nil || config.Clusters[context.Cluster].Server == "":
		return nil, errors.New("the kubeconfig's current context must name one of its clusters, with a server")
	case context.AuthInfo != "" && config.AuthInfos[context.AuthInfo] == nil:
		return nil, errors.New("the kubeconfig's current context names a user that it does not have")
	}
	cfg, err := clientcmd.NewNonInteractiveClientConfig(*config, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, errors.New("the kubeconfig's current context is not usable; its user needs one way to authenticate, " +
			"a client certificate needs its key, and as-uid, as-groups and as-user-extra need as")
	}
	server, _, err := rest.DefaultServerUrlFor(cfg)
	if err != nil || server.Scheme != "https" && server.Scheme != "http" || server.Port() != "" && !isPort(server.Port()) {
		return nil, errors.New("the kubeconfig's server must be a URL, such as https://host:6443")
	}
	if _, err := rest.TLSConfigFor(cfg); err != nil {
		return nil, errors.New("the kubeconfig's certificates are not usable; they must be PEM, the client's must match its key, " +
			"and a certificate authority excludes insecure-skip-tls-verify")
	}
	if user := config.AuthInfos[context.AuthInfo]; user != nil {
		if err := checkHeaders(context.AuthInfo, cfg.BearerToken, user); err != nil {
			return nil, err
		}
	}
	return cfg, nil
}

func isPort(text string) bool {
	port, err := strconv.ParseUint(text, 10, 16)
	return err == nil && port > 0
}
