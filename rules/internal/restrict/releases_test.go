package restrict

import (
	"testing"

	"github.com/tflint-nodepool/tflint-ruleset-nodepool/internal/versions"
)

func TestASpanCoversOnlyConstraintsThatCannotEscapeIt(t *testing.T) {
	for _, c := range []struct {
		span       Span
		constraint string
		want       bool
	}{
		{Span{"6.0.0", "6.7.0"}, "6.6.0", true},
		{Span{"6.0.0", "6.7.0"}, "~> 6.6.0", true},
		{Span{"6.0.0", "6.7.0"}, "~> 6.6", false},
		{Span{"6.0.0", "6.7.0"}, "6.7.0", false},
		{Span{"6.0.0", "6.7.0"}, "< 6.7", false},
		{Span{"", "6.7.0"}, "< 6.7", true},
		{Span{"", "6.7.0"}, "", false},
		{Span{"6.0.0", ""}, "", true},
		{Span{"6.0.0", ""}, "~> 5.0", false},
	} {
		if got := c.span.covers(versions.Any().And(c.constraint)); got != c.want {
			t.Errorf("%v covers %q: got %t", c.span, c.constraint, got)
		}
	}
}

func TestTheAdviceLeadsToNoFaultyRelease(t *testing.T) {
	for want, spans := range map[string][]Span{
		" Upgrade google to 6.7.0 or later.":               {{"6.0.0", "6.7.0"}},
		" Upgrade google to 5.44.2, or to 6.7.0 or later.": {{"", "5.44.2"}, {"6.0.0", "6.7.0"}},
		" Upgrade google to 6.4.0.":                        {{"6.2.0", "6.4.0"}, {"6.18.0", ""}},
		"":                                                 {{"6.18.0", ""}},
	} {
		if got := upgradeAdvice("google", spans); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
