package expression

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"

	"clusteradmission.dev/operator/internal/release"
)

var repeat = strings.Repeat

func compileAny(scope *Scope, text string) error {
	return scope.Compile(Expression{Text: text, Returns: cel.AnyType})
}

func newScope() *Scope { return new(Budget).Scope(release.Newest()) }

// allocated stands in for time, which a busy machine would distort.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	_ = compileAny(newScope(), "object.all(x, x.matches('a'))") // The libraries are built once.
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func chain(count int, link func(i int) string) (text string) {
	for i := range count {
		text += link(i)
	}
	return text
}

var costly = map[string]string{
	"types that double":         "[1]" + repeat(".map(x,{x:x})", 22) + ".size()>0",
	"types that double by keys": "[1]" + repeat(".transformMap(i,v,v).transformList(k,v,{v:v})", 22),
	"types that double late": chain(25, func(i int) string { return fmt.Sprintf("[].all(a%d,", i) }) +
		chain(24, func(i int) string { return fmt.Sprintf("a%d=={a%d:a%[2]d}&&", i, i+1) }) + "true" + repeat(")", 25),
	"types that double with no map": chain(25, func(i int) string { return fmt.Sprintf("[].all(a%d,", i) }) + "a0==['a']&&" +
		chain(24, func(i int) string { return fmt.Sprintf("a%d[a%d]==a%[2]d&&", i+1, i) }) + "true" + repeat(")", 25),
	"deep types":               "[1]" + repeat(".map(x,"+repeat("[", 30)+"x"+repeat("]", 30)+")", 60),
	"many type variables":      repeat("[]==[]||", 4000) + "true",
	"a macro that copies":      "object.?a" + repeat(".optMap(x,x)", 30),
	"ranges that ignore case":  "'a'.matches('(?i)" + repeat(`[A-\U0001e942]`, 2000) + "')",
	"patterns that are copied": repeat("'a'.matches(string('((a{10}){10}){10}'))||", 400) + "true",
	"letters beyond ASCII":     "'" + repeat("é", 30000) + "'",
	"a megabyte":               "'" + repeat("a", 1<<20) + "'",
}

func TestWhatIsCostlyToCompileIsRefusedCheaply(t *testing.T) {
	for name, text := range costly {
		var err error
		if bytes := allocated(func() { err = compileAny(newScope(), text) }); !errors.Is(err, errTooCostly) || bytes > 32<<20 {
			t.Errorf("%s: after %d MiB: %v", name, bytes>>20, err)
		}
	}
}

func TestTypesCannotDoubleFromOneVariableToTheNext(t *testing.T) {
	scope := newScope()
	err := scope.Compile(Expression{Text: "1", Returns: cel.AnyType, Defines: "v0"})
	for i := 0; err == nil && i < 12; i++ {
		err = scope.Compile(Expression{Text: fmt.Sprintf("{variables.v%d: variables.v%[1]d}", i), Returns: cel.AnyType, Defines: fmt.Sprint("v", i+1)})
	}
	if !errors.Is(err, errTooCostly) {
		t.Error(err)
	}
}

var everyday = []string{
	"object.spec.containers.all(c, " + repeat("c.?securityContext.orValue({}).?capabilities.orValue({}).?add.orValue([]).all(a, a in ['X']) && ", 25) + "true)",
	"(object.spec.containers + (has(object.spec.initContainers) ? object.spec.initContainers : [])).all(c, " +
		repeat("c.resources.limits.orValue({})['memory'] == '1Gi' && c.image.startsWith('a/') && ", 25) + "true)",
	"(has(object.a) ? object.a : []).all(r, " + repeat("object.b.startsWith(r + '/') || r == 'x' || ", 12) + "true)",
	repeat("object.?a.optMap(x, x.size() > 0).orValue(true) && ", 5) + "true",
	"object.metadata.name in [" + repeat("'a-name', ", 2000) + "'last']",
	`object.a.matches(r'(?i)^([a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\.){1,8}\pL{2,63}(:[0-9]{1,5})?@sha256:[0-9a-f]{64}$')`,
}

func TestLongEverydayExpressionsAreWithinTheLimit(t *testing.T) {
	for _, text := range everyday {
		if err := compileAny(newScope(), text); err != nil {
			t.Errorf("%.100s: %v", text, err)
		}
	}
}

func TestTheSumIsRefusedOnceWhetherOrNotItsPartsAreRemembered(t *testing.T) {
	var budget Budget
	var refusals []error
	for range 100 {
		if err := compileAny(budget.Scope(release.Newest()), everyday[4]); err != nil {
			refusals = append(refusals, err)
		}
	}
	if len(refusals) != 1 || !errors.Is(refusals[0], errOverBudget) {
		t.Error(refusals)
	}
}

func TestNothingIsCompiledTwice(t *testing.T) {
	compile := func(variable string) error {
		scope := newScope()
		return errors.Join(scope.Compile(Expression{Text: variable, Returns: cel.AnyType, Defines: "a"}), compileAny(scope, "variables.a + 1"), compileAny(scope, "nosuch"))
	}
	first := compile("41")
	var second error
	if bytes := allocated(func() { second = compile("41") }); bytes > 32<<10 || second.Error() != first.Error() {
		t.Errorf("%d bytes, and %v after %v", bytes, second, first)
	}
	if err := compile("'text'"); !strings.Contains(err.Error(), "no matching overload") {
		t.Errorf("with a variable of another type: %v", err)
	}
}

func TestAnErrorFarIntoALineIsCheapAndKeepsItsPosition(t *testing.T) {
	text := "true ||\n'" + repeat("aaaaaaaaaé", 700) + "' == '' || " + repeat("true || ", 100) + repeat("nosuch || ", 100) + "true"
	var err error
	if bytes := allocated(func() { err = compileAny(newScope(), text) }); bytes > 32<<20 || err.Error() != "line 2, column 7813: undeclared reference to 'nosuch'" {
		t.Errorf("after %d MiB: %v", bytes>>20, err)
	}
}

func TestNamesSkipsStringsAndComments(t *testing.T) {
	for text, want := range map[string]bool{
		`params.a`: true, `'params' + "params" // params`: false, `r'\' + params`: true, `'\' params'`: false, `"""a " params"""`: false, `myparams`: false,
	} {
		if Names(text, "params") != want {
			t.Errorf("%s: want %t", text, want)
		}
	}
}

// checkCost holds for any text: compiling it, or refusing it, allocates no more than the limit is meant to allow.
func checkCost(t *testing.T, text string) {
	const most = 128 << 20
	if bytes := allocated(func() { _ = compileAny(newScope(), text) }); bytes > most {
		t.Errorf("%d MiB for %s", bytes>>20, text)
	}
}

func FuzzText(f *testing.F) {
	for _, text := range costly {
		f.Add(text[:min(len(text), 2000)])
	}
	for _, text := range everyday {
		f.Add(text)
	}
	for _, texts := range runaway {
		if len(texts) == 1 && len(texts[0]) < 2000 {
			f.Add(texts[0])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkCost(t, text)
		_ = checkEvaluation(t, text)
	})
}

// FuzzRepeats wraps an expression in one random pattern as often as the limit allows, which is how types come to grow.
func FuzzRepeats(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		pattern := []string{"#.map(x, @)", "[].all(x, @ == @ && [x].all(y, #))", "[].map(x, @ == @ ? # : x)", "[#].map(y, [].map(x, @ == @ ? x : x)[0])[0]", "[{}].map(x, [#].all(y, @ == @) ? x : x)[0]"}[random.IntN(5)]
		for strings.Contains(pattern, "@") {
			pattern = strings.Replace(pattern, "@", randomTerm(random, 3), 1)
		}
		text := "[x]"
		for range 60 {
			next := strings.Replace(pattern, "#", text, 1)
			if estimateOf(inLoops(next), nil).cost > MaxCost {
				break
			}
			text = next
		}
		checkCost(t, inLoops(text))
	})
}

func inLoops(text string) string { return "[[1]].map(x, [].map(y, " + text + "))" }

func randomTerm(random *rand.Rand, depth int) string {
	forms := []string{"x", "y", "x", "y", "[]", "{}", "'a'", "object", "optional.none()"}
	if depth > 0 && random.IntN(4) > 0 {
		forms = []string{
			"{@: @}", "{'a': @}", "[@]", "[@, @]", "@[@]", "@[?@]", "@[0]", "@.a", "@.?a", "(@ + @)", "(true ? @ : @)", "optional.of(@)", "@.value()",
			"@.orValue(@)", "@.?a.orValue({})", "type(@)", "@.first()", "@.flatten()", "@.transformMap(x, y, @)", "@.optMap(y, @)", "@.filter(y, @ in @)",
		}
	}
	parts := strings.Split(forms[random.IntN(len(forms))], "@")
	term := parts[0]
	for _, part := range parts[1:] {
		term += randomTerm(random, depth-1) + part
	}
	return term
}

func TestAnExpressionAtWhichTheCompilerPanicsIsRefused(t *testing.T) {
	if err := compileAny(newScope(), "[?object.a]"); err == nil {
		t.Error("it is accepted")
	}
}
