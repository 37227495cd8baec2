package authority

import (
	"crypto/x509"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var start = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

type failer interface{ Fatalf(string, ...any) }

// renew goes through the Secret's form, as the operator does.
func renew(t failer, a Authority, now time.Time) Authority {
	renewed, err := a.Renewed(now)
	if err != nil {
		t.Fatalf("Renewed: %v", err)
	}
	data, err := renewed.Data()
	if err != nil {
		t.Fatalf("Data: %v", err)
	}
	parsed, err := Parse(data)
	if err != nil || !parsed.Equal(renewed) {
		t.Fatalf("the Secret's data reads back as another authority: %v", err)
	}
	return parsed
}

func verify(a Authority, bundle []byte, servedAs, askedFor string, now time.Time) error {
	serving, err := a.Serve(servedAs)
	if err != nil {
		return err
	}
	cert, err := serving.At(now)
	if err != nil {
		return err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(bundle)
	_, err = cert.Leaf.Verify(x509.VerifyOptions{Roots: roots, DNSName: askedFor, CurrentTime: now})
	return err
}

func TestABundleMonthsOldStillVerifies(t *testing.T) {
	const day = 24 * time.Hour
	rapid.Check(t, func(t *rapid.T) {
		now, a := start, renew(t, Authority{}, start)
		token := a.Token("acme")
		bundles := map[time.Time][]byte{}
		for range 40 {
			now = now.Add(time.Duration(rapid.Int64Range(1, int64(60*day)).Draw(t, "pause")))
			if !now.Before(a.RenewAt()) {
				a = renew(t, a, now)
			}
			bundles[now] = a.Bundle()
			oldest := now
			for written := range bundles {
				if now.Sub(written) < 300*day && written.Before(oldest) {
					oldest = written
				}
			}
			if err := verify(a, bundles[oldest], "hooks.example", "hooks.example", now); err != nil {
				t.Fatalf("a bundle written %v ago: %v", now.Sub(oldest), err)
			}
			if len(a.cas) > 2 || a.Token("acme") != token {
				t.Fatalf("rotation left %d CAs, or changed a token", len(a.cas))
			}
		}
	})
}

func TestAnExpiredAuthorityIsReplaced(t *testing.T) {
	old, late := renew(t, Authority{}, start), start.Add(2*Lifetime)
	if verify(old, old.Bundle(), "a", "a", late) == nil {
		t.Error("an expired CA still signs")
	}
	a := renew(t, old, late)
	if err := verify(a, a.Bundle(), "a", "a", late); err != nil || len(a.cas) != 1 {
		t.Errorf("got %d CAs and %v, want one that works", len(a.cas), err)
	}
}

func TestServeNamesOnlyItsHost(t *testing.T) {
	a := renew(t, Authority{}, start)
	for _, host := range []string{"webhook.system.svc", "127.0.0.1", "::1"} {
		if err := verify(a, a.Bundle(), host, host, start); err != nil {
			t.Errorf("%s: %v", host, err)
		}
		if verify(a, a.Bundle(), host, "other.example", start) == nil {
			t.Errorf("%s: the certificate fits another host", host)
		}
	}
}

func TestTokensDifferBySubjectAndAuthority(t *testing.T) {
	a, b := renew(t, Authority{}, start), renew(t, Authority{}, start)
	if a.Token("x") == a.Token("y") || a.Token("x") == b.Token("x") {
		t.Error("two tokens are the same")
	}
}

func TestParseRefusesDamage(t *testing.T) {
	other, _ := renew(t, Authority{}, start).Data()
	for _, damage := range []struct {
		key   string
		value []byte
	}{
		{CertificatesKey, nil}, {CertificatesKey, []byte("text")}, {PrivateKeysKey, nil}, {PrivateKeysKey, other[PrivateKeysKey]}, {TokenKey, nil},
	} {
		data, _ := renew(t, Authority{}, start).Data()
		data[damage.key] = damage.value
		if _, err := Parse(data); err == nil {
			t.Errorf("%s = %.20q was accepted", damage.key, damage.value)
		}
	}
}
