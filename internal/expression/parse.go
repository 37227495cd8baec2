package expression

import (
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"k8s.io/apiserver/pkg/cel/environment"

	"clusteradmission.dev/operator/internal/release"
)

// What parsing costs, in steps.
const (
	tokenCost     = 25
	bytesPerStep  = 4
	copiesPerStep = 1
)

// token is a comment, a string, a word or a sign. Where it mistakes a malformed string it finds more tokens than the parser.
var token = regexp.MustCompile(`(?s)//[^\n]*|[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\n\r]*"|'[^'\n\r]*')|` +
	`"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n\r])*"|'(?:\\.|[^'\\\n\r])*'|\w+|\S`)

var everyLibrary = sync.OnceValue(func() *cel.Env {
	env, _ := Environment(release.Newest()).Env(environment.StoredExpressions) // That type is known.
	return env
})

// parsingCost needs no parser. The macros optMap and optFlatMap copy all that they are called on, so each may double the tree.
func parsingCost(text string) int {
	if len(text) > MaxCost*bytesPerStep {
		return MaxCost + 1
	}
	tokens := len(token.FindAllStringIndex(text, MaxCost/tokenCost+1))
	doublings := min(strings.Count(text, "optMap")+strings.Count(text, "optFlatMap"), 20)
	return len(text)/bytesPerStep + tokens*tokenCost + tokens<<doublings/copiesPerStep
}

// Parse returns nil for an expression that does not parse, or is too costly to.
func Parse(text string) *ast.AST {
	if parsingCost(text) > MaxCost {
		return nil
	}
	parsed, issues := everyLibrary().Parse(text)
	if issues.Err() != nil {
		return nil
	}
	return parsed.NativeRep()
}

// Names reports whether an expression has a word, outside its strings and comments.
func Names(text, word string) bool {
	if !strings.Contains(text, word) {
		return false
	}
	for _, found := range token.FindAllString(text, -1) {
		if found == word {
			return true
		}
	}
	return false
}
