package packaging

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"

	"clusteradmission.dev/operator/test/localcluster"
)

// Reasons returns the value of every constant in api/v1alpha1 whose name starts with Reason.
func Reasons() ([]string, error) {
	paths, err := filepath.Glob(localcluster.Path("api", "v1alpha1", "*.go"))
	if err != nil {
		return nil, err
	}
	var reasons []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && strings.HasPrefix(spec.Names[0].Name, "Reason") {
				reason, err := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
				if err != nil {
					return nil, err
				}
				reasons = append(reasons, reason)
			}
		}
	}
	return reasons, nil
}
