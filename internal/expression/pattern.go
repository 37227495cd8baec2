package expression

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
)

// What the parts of a regular expression cost, in steps. To ignore case in a range, Go goes through it letter by letter.
const foldedRangeCost, unicodeClassCost, runesPerStep = 8000, 200, 16

var (
	ignoresCase = regexp.MustCompile(`\(\?[a-zA-Z]*i`)
	wideRange   = regexp.MustCompile(`-(\\x\{|[^\x00-\x7f])`)
)

// patternCost is that of the constants among a call's arguments, which are compiled with the expression.
func patternCost(arguments []ast.Expr) (cost int) {
	for _, argument := range arguments[:min(len(arguments), 2)] {
		// A conversion of a constant is one too.
		for argument.Kind() == ast.CallKind && len(argument.AsCall().Args()) == 1 {
			argument = argument.AsCall().Args()[0]
		}
		switch pattern := argument.AsLiteral().(type) {
		case types.String:
			cost += costOfPattern(string(pattern))
		case types.Bytes:
			cost += costOfPattern(string(pattern))
		}
	}
	return cost
}

func costOfPattern(pattern string) int {
	cost := 2*len(pattern) + unicodeClassCost*(strings.Count(pattern, `\p`)+strings.Count(pattern, `\P`))
	if ignoresCase.MatchString(pattern) {
		cost += foldedRangeCost * len(wideRange.FindAllStringIndex(pattern, -1))
	}
	if cost > MaxCost {
		return cost // Parsing it would cost that much.
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return cost
	}
	return cost + unrolled(parsed)
}

func unrolled(re *syntax.Regexp) int {
	size := 1 + len(re.Rune)
	if re.Op == syntax.OpCharClass {
		size = 1 + len(re.Rune)/runesPerStep
	}
	for _, sub := range re.Sub {
		size += unrolled(sub)
	}
	return size * max(re.Min, re.Max, 1)
}
