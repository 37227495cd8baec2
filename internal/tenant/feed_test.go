package tenant

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// listing opens a connection to a server that has this many pages of namespaces, or no last page if it is negative. Its
// watches never say anything, as an old release's do when they are asked for a streamed list.
func listing(t *testing.T, pages, perPage int) ([]*Namespace, error) {
	_, cluster := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if r.URL.Path != "/api/v1/namespaces" || r.URL.Query().Has("watch") {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
			return
		}
		page, _ := strconv.Atoi(r.URL.Query().Get("continue"))
		list := metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadataList"}}
		if list.ResourceVersion = "1"; page+1 != pages {
			list.Continue = strconv.Itoa(page + 1)
		}
		for i := range perPage {
			list.Items = append(list.Items, Namespace{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(page, "-", i), Annotations: map[string]string{"unread": ""}}})
		}
		_ = json.NewEncoder(w).Encode(list)
	})
	changed := make(chan struct{}, 1)
	conn, err := Open(t.Context(), kubeconfigFor(cluster, ""), "acme", func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for {
		select {
		case <-changed:
		case <-time.After(time.Minute):
			t.Fatal("the end of the list was not reported")
		}
		if all, err := conn.Namespaces(); !errors.Is(err, ErrStarting) {
			return all, err
		}
	}
}

func TestEveryPageIsListedAndTrimmed(t *testing.T) {
	all, err := listing(t, 3, 2)
	if err != nil || len(all) != 6 {
		t.Fatalf("got %d namespaces and %v, want 6", len(all), err)
	}
	for _, ns := range all {
		if len(ns.Annotations) > 0 {
			t.Errorf("%s keeps %v", ns.Name, ns.Annotations)
		}
	}
}

func TestAListWithNoEndIsGivenUp(t *testing.T) {
	if _, err := listing(t, -1, maxObjects/10); !errors.Is(err, errTooMany) {
		t.Errorf("got %v, want %v", err, errTooMany)
	}
}
