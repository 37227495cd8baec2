.PHONY: bench
bench: build ## Measure speed and memory on a real API server, in about an hour. BENCH="shipped" runs one part.
	hack/kube-binaries.sh >/dev/null
	go run ./test/bench -manager bin/manager $(BENCH)
