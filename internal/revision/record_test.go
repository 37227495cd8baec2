package revision_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"clusteradmission.dev/operator/api/v1alpha1"
	"clusteradmission.dev/operator/internal/revision"
	"clusteradmission.dev/operator/test/story"
)

func policy(name, expression string) string {
	return fmt.Sprintf(`{name: %s, resources: [{resource: pods}], expression: "%s"}`, name, expression)
}

func TestARecordLeavesAProfilesPoliciesWithTheProfile(t *testing.T) {
	const fleets, owns = "'of the profile' != ''", "'of the resource' != ''"
	s := story.Input(t, "policies: ["+policy("own", owns)+", "+policy("replaced", owns)+", "+policy("overridden", owns)+"]", "v1.37.0")
	story.ProfileIs(t, "defaults: {policies: ["+policy("default", fleets)+", "+policy("replaced", fleets)+"]}, "+
		"enforced: {policies: ["+policy("enforced", fleets)+", "+policy("overridden", fleets)+"]}")(&s)
	want := story.MustPlan(t, s).Revision
	before := revision.MustJSON(want)

	record := want.Record(s.Resource, s.Catalog)
	if !bytes.Equal(before, revision.MustJSON(want)) {
		t.Error("storing the revision changed it")
	}
	if id, ok := revision.Of("acme", record); !ok || id != want.ID || !revision.IsRecord(record) || !ptr.Deref(record.Immutable, false) {
		t.Errorf("the record of %s is %+v", want.ID, record.ObjectMeta)
	}
	reader, err := gzip.NewReader(bytes.NewReader(record.BinaryData["revision.json.gz"]))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := io.ReadAll(reader); err != nil || bytes.Contains(text, []byte("of the profile")) || !bytes.Contains(text, []byte("of the resource")) {
		t.Errorf("want only the resource's own policies, have %s and the error %v", text, err)
	}

	have, err := revision.FromRecord(record, s.ProfileRevision)
	if diff := cmp.Diff(want, have, cmpopts.EquateEmpty()); err != nil || diff != "" || len(have.Settings.Policies) != 5 {
		t.Errorf("error %v, -stored +read:\n%s", err, diff)
	}
	if have.Named().ID != want.ID {
		t.Errorf("revision %s is read as %s", want.ID, have.Named().ID)
	}
	if _, err := revision.FromRecord(record, revision.Catalog{}.ProfileRevision); err == nil || !strings.Contains(err.Error(), want.Profiles[0]) {
		t.Errorf("with its profile revision gone, the error is %v", err)
	}
}

func TestADamagedRecordIsNotRead(t *testing.T) {
	record := revision.Revision{Files: "a"}.Named().Record(&v1alpha1.ClusterAdmission{ObjectMeta: metav1.ObjectMeta{Name: "acme"}}, revision.Catalog{})
	for key, data := range record.BinaryData {
		record.BinaryData[key] = data[:len(data)/2]
	}
	if r, err := revision.FromRecord(record, revision.Catalog{}.ProfileRevision); err == nil {
		t.Errorf("have %+v", r)
	}
}
