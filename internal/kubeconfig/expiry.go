package kubeconfig

import (
	"fmt"
	"maps"
	"slices"
	"time"

	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/cert"
)

// CheckExpiry fails if a client certificate that would be presented has expired: the current user's or, with none, that of any
// user whom a webhook can match. Nothing has expired at the zero time.
func CheckExpiry(config *clientcmdapi.Config, now time.Time) error {
	current, hasCurrent := CurrentUser(config)
	for _, name := range slices.Sorted(maps.Keys(config.AuthInfos)) {
		presented := isLookedUp(name)
		if hasCurrent {
			presented = name == current
		}
		chain, _ := cert.ParseCertsPEM(config.AuthInfos[name].ClientCertificateData) // It may have none, and other checks refuse a broken one.
		if presented && len(chain) > 0 && now.After(chain[0].NotAfter) {
			return fmt.Errorf("%s has a client certificate that expired at %s, so the backend refuses its calls; put a new one into the Secret",
				describeUser(name), chain[0].NotAfter.UTC().Format(time.RFC3339))
		}
	}
	return nil
}
