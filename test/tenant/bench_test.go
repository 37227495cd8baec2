package tenant_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/tenant"
	"clusteradmission.dev/operator/test/localcluster"
)

// BenchmarkServedWebhook measures what the served project node selector adds to a pod's creation. It takes turns between
// a namespace that both webhooks are called for and kube-system, which they skip. Dry runs leave etcd's noise out.
func BenchmarkServedWebhook(b *testing.B) {
	f := newFixture(b, shared(b))
	f.serve(admissionregistrationv1.Fail)
	f.create(v1alpha1.ReasonSynced)
	eventually(b, f.tenant.podGets(b, "default", west))
	eventually(b, f.tenant.podGets(b, "kube-system", nil))
	create := func(namespace string) time.Duration {
		pod, start := localcluster.Pod(namespace, nil), time.Now()
		must(b, f.tenant.Create(b.Context(), pod, client.DryRunAll))
		return time.Since(start)
	}

	var with, without []time.Duration
	for b.Loop() {
		with, without = append(with, create("default")), append(without, create("kube-system"))
	}
	slices.Sort(with)
	slices.Sort(without)
	for name, percent := range map[string]int{"p50": 50, "p99": 99} {
		i := len(with) * percent / 100
		b.ReportMetric(without[i].Seconds()*1000, "without-"+name+"-ms")
		b.ReportMetric((with[i]-without[i]).Seconds()*1000, "added-"+name+"-ms")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkConnection measures what each open connection costs, once its watches run, to a tenant with 50 namespaces.
func BenchmarkConnection(b *testing.B) {
	server := shared(b)
	for i := range 46 {
		must(b, client.IgnoreAlreadyExists(server.Create(b.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("team-", i)}})))
	}
	kubeconfig := localcluster.Kubeconfig(server.config)
	usage := func() (bytes, goroutines float64) {
		runtime.GC()
		runtime.GC() // The second empties the pools.
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse), float64(runtime.NumGoroutine())
	}

	bytesBefore, goroutinesBefore := usage()
	for b.Loop() {
		conn, err := tenant.Open(b.Context(), kubeconfig, "acme", func() {})
		must(b, err)
		b.Cleanup(conn.Close)
		conn.Follow(b.Context(), tenant.Needs{Projects: true})
		eventually(b, func() error {
			_, err := conn.Namespaces()
			return errors.Join(err, conn.WatchingConfigurations())
		})
	}
	bytes, goroutines := usage()
	b.ReportMetric((bytes-bytesBefore)/1024/float64(b.N), "KiB/connection")
	b.ReportMetric((goroutines-goroutinesBefore)/float64(b.N), "goroutines/connection")
	b.ReportMetric(0, "ns/op")
}
