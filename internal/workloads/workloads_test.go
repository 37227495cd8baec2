package workloads_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/serializer/protobuf"
	"k8s.io/client-go/rest"

	"clusteradmission.dev/operator/internal/impact"
	"clusteradmission.dev/operator/internal/workloads"
)

// What a real API server answers is tested in test/cli. These replies are those of something else.
func TestAStrangeReplyIsNoAnswer(t *testing.T) {
	list := func(item metav1.ObjectMeta, count int) string {
		var reply strings.Builder
		if err := protobuf.NewSerializer(nil, nil).Encode(&appsv1.DeploymentList{
			TypeMeta: metav1.TypeMeta{APIVersion: "apps/v1", Kind: "DeploymentList"}, ListMeta: metav1.ListMeta{Continue: "more"},
			Items: slices.Repeat([]appsv1.Deployment{{ObjectMeta: item}}, count),
		}, &reply); err != nil {
			t.Fatal(err)
		}
		return reply.String()
	}
	for name, c := range map[string]struct{ reply, want string }{
		"a web page":       {"<html>", "not such a list"},
		"no reply":         {"", "not such a list"},
		"an empty object":  {"{}", "not such a list"},
		"another kind":     {`{"kind": "Status", "apiVersion": "v1", "status": "Success"}`, "not such a list"},
		"a huge object":    {list(metav1.ObjectMeta{Name: strings.Repeat("x", 4<<20)}, 1), "bytes, which is the most"},
		"no end":           {list(metav1.ObjectMeta{}, 500), "100000 workloads"},
		"no end of others": {list(metav1.ObjectMeta{DeletionTimestamp: new(metav1.Now())}, 500), "500000 deployments"},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if kind, isEarlier := map[string]string{"pods": "Pod", "replicasets": "ReplicaSet", "jobs": "Job"}[path.Base(r.URL.Path)]; isEarlier {
					_, _ = fmt.Fprintf(w, `{"kind": "%sList", "apiVersion": "v1"}`, kind)
				} else {
					_, _ = fmt.Fprint(w, c.reply)
				}
			}))
			defer server.Close()
			reader, err := workloads.NewReader(&rest.Config{Host: server.URL}, server.Client())
			if err != nil {
				t.Fatal(err)
			}
			err = reader.Each(t.Context(), func(impact.Workload) error { return nil })
			known := errors.As(err, new(impact.LimitError)) || errors.As(err, new(*workloads.ListError))
			if !known || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want an error with %q", err, c.want)
			}
		})
	}
}
