package localcluster

import (
	"io"
	"net/http"
	"strconv"
)

// logHandler serves the one kubelet endpoint behind pods/log.
func (k *Kubelet) logHandler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /containerLogs/{namespace}/{pod}/{container}", func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		c := k.containerFor(r.PathValue("namespace"), r.PathValue("pod"), r.PathValue("container"), query.Get("previous") == "true")
		if c == nil {
			http.Error(w, "there is no such run of an API server", http.StatusBadRequest)
			return
		}
		log := c.log()
		if lines, err := strconv.Atoi(query.Get("tailLines")); err == nil {
			log = lastLines(log, lines) + "\n"
		}
		if limit, err := strconv.Atoi(query.Get("limitBytes")); err == nil {
			log = log[:min(limit, len(log))]
		}
		w.Header().Set("Content-Type", "text/plain")
		_, _ = io.WriteString(w, log) // The reader has gone.
	})
	return mux
}

// containerFor finds a run of a pod's API server. While none is running, both the current and the previous log are
// those of the last run.
func (k *Kubelet) containerFor(namespace, name, containerName string, previous bool) *container {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, w := range k.workers {
		if pod := w.pod.Load(); pod.Namespace != namespace || pod.Name != name || serverContainer(pod).Name != containerName {
			continue
		}
		if c := w.current.Load(); c != nil && !previous {
			return c
		}
		return w.previous.Load()
	}
	return nil
}
