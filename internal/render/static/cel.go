package static

import (
	"crypto/sha256"
	"regexp"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	plugincel "k8s.io/apiserver/pkg/admission/plugin/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/utils/lru"

	"clusteradmission.dev/operator/internal/release"
)

// Compiling takes milliseconds, and the same objects are read at every reconcile.
var (
	// compiled holds the fingerprints of objects whose every expression compiled.
	compiled = lru.New(1 << 16)
	// plainCompilers holds, by release, the compiler for expressions with no variables.
	plainCompilers   = map[release.Release]plugincel.Compiler{}
	plainCompilersMu sync.Mutex
)

type fingerprint struct {
	release release.Release
	sum     [sha256.Size]byte
}

// compiler compiles the expressions of one object.
type compiler struct {
	fingerprint
	alreadyCompiled bool
	// withVariables is built at the object's first variable.
	withVariables *plugincel.CompositedCompiler
}

func newCompiler(libraries release.Release, object []byte) *compiler {
	c := &compiler{fingerprint: fingerprint{libraries, sha256.Sum256(object)}}
	_, c.alreadyCompiled = compiled.Get(c.fingerprint)
	return c
}

func (c *compiler) remember() { compiled.Add(c.fingerprint, nil) }

func (c *compiler) environment() *environment.EnvSet {
	return environment.MustBaseEnvSet(version.MajorMinor(1, uint(c.release.Minor())))
}

func (c *compiler) plain() plugincel.Compiler {
	plainCompilersMu.Lock()
	defer plainCompilersMu.Unlock()
	if plainCompilers[c.release] == nil {
		plainCompilers[c.release] = plugincel.NewCompiler(c.environment())
	}
	return plainCompilers[c.release]
}

// expression is CEL text, and what the place that holds it gives and expects.
type expression struct {
	text    string
	returns []*cel.Type
	// defines is the variable that holds the result, if any.
	defines                                string
	noVariables, noAuthorizer, buildsPatch bool
}

func (e expression) GetName() string          { return e.defines }
func (e expression) GetExpression() string    { return e.text }
func (e expression) ReturnTypes() []*cel.Type { return e.returns }

func (c *compiler) compile(e expression) error {
	if c.alreadyCompiled {
		return nil
	}
	if e.defines != "" && c.withVariables == nil {
		var err error
		if c.withVariables, err = plugincel.NewCompositedCompiler(c.environment()); err != nil {
			return err
		}
	}
	declared := plugincel.OptionalVariableDeclarations{HasAuthorizer: !e.noAuthorizer, HasPatchTypes: e.buildsPatch}
	var result plugincel.CompilationResult
	switch {
	case e.defines != "":
		result = c.withVariables.CompileAndStoreVariable(e, declared, environment.NewExpressions)
	case c.withVariables != nil && !e.noVariables:
		result = c.withVariables.CompileCELExpression(e, declared, environment.NewExpressions)
	default:
		result = c.plain().CompileCELExpression(e, declared, environment.NewExpressions)
	}
	if result.Error != nil {
		return result.Error
	}
	return nil
}

func (c *checker) expression(path *field.Path, e expression) {
	if strings.TrimSpace(e.text) == "" {
		c.add(field.Required(path, "must be a CEL expression"))
	} else if err := c.cel.compile(e); err != nil {
		// The first line has the position and the cause; the rest draws the expression.
		cause, _, _ := strings.Cut(err.Error(), "\n")
		c.add(field.Invalid(path, field.OmitValueType{}, cause))
	}
}

// position is how the compiler begins a message.
var position = regexp.MustCompile(`^.*?<input>:(\d+):(\d+): `)

// CheckCondition says at which line and column a release would not take a new expression that is to be true or false.
func CheckCondition(path *field.Path, text string, libraries release.Release) field.ErrorList {
	c := &checker{cel: newCompiler(libraries, []byte("condition "+text))}
	if c.expression(path, expression{text: text, returns: []*cel.Type{cel.BoolType}}); len(c.errs) == 0 {
		c.cel.remember()
	}
	for _, err := range c.errs {
		err.Detail = position.ReplaceAllString(err.Detail, "line $1, column $2: ")
		if strings.Contains(err.Detail, "got dyn") {
			err.Detail += "; compare the field, as in == true"
		} else if before, ok := strings.CutSuffix(err.Detail, " (in container '')"); ok {
			err.Detail = before + "; it is misspelt, or newer than the CEL libraries of Kubernetes " + libraries.String()
		}
	}
	return c.errs
}

// Reads reports whether an expression names a variable. One that does not parse names none.
func Reads(text, variable string) bool {
	reader, _ := parser.NewParser(parser.EnableOptionalSyntax(true)) // That option is valid.
	parsed, errs := reader.Parse(common.NewTextSource(text))
	return len(errs.GetErrors()) == 0 && len(ast.MatchDescendants(ast.NavigateAST(parsed), func(e ast.NavigableExpr) bool { return e.AsIdent() == variable })) > 0
}
