package workloads

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestOnlyAWellFormedRefusalIsHeldAgainstARevision(t *testing.T) {
	status := func(code int32, message string) error {
		return &apierrors.StatusError{ErrStatus: metav1.Status{Code: code, Message: message}}
	}
	const admitted, passedOver, noVerdict = "admitted", "passed over", "no verdict"
	for name, test := range map[string]struct {
		reply error
		want  string
	}{
		"admitted":           {nil, admitted},
		"a dead backend":     {status(403, "dial tcp: connection refused"), "dial tcp: connection refused"},
		"a broken plugin":    {status(500, "bad selector"), "bad selector"},
		"control characters": {status(403, "no\n\x1b[2J"), "no??[2J"},
		"a long message":     {status(403, strings.Repeat("x", 1<<20)), strings.Repeat("x", 509) + "..."},
		"a full quota":       {status(403, `pods "p" is forbidden: exceeded quota: q`), passedOver},
		"a quota it lacks":   {status(403, "insufficient quota to match these scopes"), "insufficient quota to match these scopes"},
		"a namespace gone":   {status(404, "not found"), passedOver},
		"a slow webhook":     {status(500, "failed calling webhook: context deadline exceeded"), noVerdict},
		"a silent backend":   {status(403, "context deadline exceeded"), "context deadline exceeded"},
		"a server starting":  {status(403, "not yet ready to handle request"), noVerdict},
		"a slow server":      {status(504, "Timeout"), noVerdict},
		"our own timeout":    {context.DeadlineExceeded, noVerdict},
		"no permission":      {status(403, `User "u" cannot create resource "pods"`), noVerdict},
		"a proxy's page":     {apierrors.NewGenericServerResponse(http.StatusForbidden, "POST", schema.GroupResource{}, "", "<html>", 0, true), noVerdict},
		"no connection":      {errors.New("EOF"), noVerdict},
	} {
		v, err := judge(test.reply)
		have := v.refusal
		switch {
		case err != nil:
			have = noVerdict
		case v.admitted:
			have = admitted
		case have == "":
			have = passedOver
		}
		if have != test.want {
			t.Errorf("%s: want %q, have %q", name, test.want, have)
		}
	}
}
