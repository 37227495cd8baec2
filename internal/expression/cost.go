package expression

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/parser"
)

// Beyond a constant for each node, CEL's type checker spends its time in two ways. It prints every part of a type each time
// it looks at it, and types can double with each loop. And it copies all its type variables for each overload that it tries.
const (
	nodeCost               = 5
	copiedVariablesPerStep = 16
	// declaredSize is that of the largest type that is declared, map(string, list(string)).
	declaredSize = 4
	// hugeSize is over the limit by itself. Sizes stop there, and so cannot overflow.
	hugeSize = 1 << 10
)

// estimate is an upper bound on the cost of compiling an expression, and on the size of its type.
type estimate struct{ cost, size int }

func estimateOf(text string, variables map[string]int) estimate {
	e := estimate{cost: parsingCost(text), size: 1}
	if parsed := Parse(text); parsed != nil {
		m := &meter{variables: variables}
		e.size = m.measure(parsed.Expr(), nil).size
		// What is shared may be decided by any use, and each map that is still open can hold it twice.
		shared := min(m.sharedGrowth<<min(m.openMaps, 10), hugeSize)
		if m.sharedLooks > 0 {
			e.size = min(e.size+shared, hugeSize)
		}
		e.cost += m.steps + m.copiedVariables/copiedVariablesPerStep + m.sharedLooks*shared*shared
	}
	return e
}

// shape is what is known of a type before it is checked.
type shape struct {
	// size counts its parts: list(int) has two.
	size int
	// open says that a part may be undecided, as in the type of []. Shared says that it is a loop's variable that has that
	// part, so that it can grow with each use of the variable.
	open, shared bool
}

// meter goes through an expression in the order of the type checker.
type meter struct {
	variables                             map[string]int
	steps, typeVariables, copiedVariables int
	sharedLooks, sharedGrowth, openMaps   int
}

func (m *meter) measure(e ast.Expr, names map[string]shape) shape {
	s := shape{size: 1}
	switch e.Kind() {
	case ast.IdentKind:
		var bound bool
		if s, bound = names[e.AsIdent()]; !bound {
			s = m.declared(e.AsIdent())
		}
	case ast.SelectKind:
		if s = m.field(m.measure(e.AsSelect().Operand(), names)); e.AsSelect().IsTestOnly() {
			s = shape{size: 1}
		}
	case ast.CallKind:
		s = m.call(e.AsCall(), names)
	case ast.ListKind:
		s = m.container(e.AsList().Size() == 0, m.join(m.measureAll(e.AsList().Elements(), names), 1))
	case ast.MapKind:
		s = m.mapLiteral(e.AsMap(), names)
	case ast.StructKind:
		for _, entry := range e.AsStruct().Fields() {
			m.join([]shape{m.measure(entry.AsStructField().Value(), names)}, 1)
		}
	case ast.ComprehensionKind:
		s = m.loop(e.AsComprehension(), names)
	}
	s.size = min(s.size, hugeSize)
	m.steps += nodeCost
	m.look(s, 1)
	return s
}

func (m *meter) measureAll(list []ast.Expr, names map[string]shape) (shapes []shape) {
	for _, e := range list {
		shapes = append(shapes, m.measure(e, names))
	}
	return shapes
}

// declared takes each of a policy's variables to be as large as the largest.
func (m *meter) declared(name string) shape {
	s := shape{size: 1}
	switch strings.TrimPrefix(name, ".") {
	case "request", "namespaceObject":
		s.size = declaredSize
	case "variables":
		for _, size := range m.variables {
			s.size = max(s.size, size)
		}
	}
	return s
}

func (m *meter) look(s shape, times int) {
	m.steps += times * s.size * s.size / 4
	if s.shared {
		m.sharedLooks += times
	}
}

// field is dyn for an undecided operand, unless that has become a map with undecided values.
func (m *meter) field(operand shape) shape {
	m.copiedVariables += m.typeVariables
	if m.openMaps == 0 {
		return shape{size: operand.size}
	}
	return operand
}

// join is the type that several are unified to, in a number of tries.
func (m *meter) join(shapes []shape, tries int) (joined shape) {
	var largest int
	for _, s := range shapes {
		m.look(s, tries)
		m.copiedVariables += tries * m.typeVariables
		joined.open, joined.shared = joined.open || s.open, joined.shared || s.shared
		if s.open {
			joined.size += s.size
		} else {
			largest = max(largest, s.size)
		}
	}
	if joined.size += largest; joined.shared {
		m.sharedGrowth = min(m.sharedGrowth+joined.size, hugeSize)
	}
	return joined
}

func (m *meter) container(empty bool, parts ...shape) shape {
	s := shape{size: 1, open: empty}
	for _, part := range parts {
		s = shape{s.size + max(part.size, 1), s.open || part.open, s.shared || part.shared}
	}
	if s.open && len(parts) == 2 {
		m.openMaps++
	}
	return s
}

func (m *meter) mapLiteral(literal ast.MapExpr, names map[string]shape) shape {
	var keys, values []shape
	for _, entry := range literal.Entries() {
		keys, values = append(keys, m.measure(entry.AsMapEntry().Key(), names)), append(values, m.measure(entry.AsMapEntry().Value(), names))
	}
	return m.container(len(keys) == 0, m.join(keys, 1), m.join(values, 1))
}

func (m *meter) call(call ast.CallExpr, names map[string]shape) shape {
	name, operands := call.FunctionName(), slices.Clone(call.Args())
	if call.IsMemberFunction() {
		operands = append(operands, call.Target())
	}
	var shapes []shape
	if name == "orValue" && isEmptyDefault(operands) {
		// A field whose type is decided decides that of its default.
		if shapes = m.measureAll(operands[1:], names); shapes[0].open {
			shapes = append(shapes, m.measure(operands[0], names))
		}
	} else {
		shapes = m.measureAll(operands, names)
	}
	switch {
	case name == operators.OptSelect:
		return m.field(shapes[0])
	case name == mapInsert && len(shapes) == 3:
		m.typeVariables += 2
		return m.container(false, m.join(shapes[1:2], 2), m.join(shapes[2:], 2))
	}
	f := functions()[name[strings.LastIndex(name, ".")+1:]]
	joined := m.join(shapes, f.overloads)
	m.typeVariables += f.typeVariables
	switch {
	case !f.generic:
		return shape{size: f.size}
	case slices.Contains([]string{operators.Add, operators.Conditional, operators.Index, "orValue"}, name):
		return joined
	}
	return shape{size: joined.size + 1, open: joined.open || name != operators.OptIndex, shared: joined.shared}
}

// mapInsert is what the macro transformMap expands to.
const mapInsert = "cel.@mapInsert"

func isEmpty(e ast.Expr) bool {
	return e.Kind() == ast.ListKind && e.AsList().Size() == 0 || e.Kind() == ast.MapKind && e.AsMap().Size() == 0
}

// isEmptyDefault reports whether the argument and the target of orValue are as in a.?b.orValue([]).
func isEmptyDefault(operands []ast.Expr) bool {
	if len(operands) != 2 || !isEmpty(operands[0]) {
		return false
	}
	e := operands[1]
	for e.Kind() == ast.SelectKind && !e.AsSelect().IsTestOnly() {
		e = e.AsSelect().Operand()
	}
	return e.Kind() == ast.CallKind && e.AsCall().FunctionName() == operators.OptSelect
}

func (m *meter) loop(loop ast.ComprehensionExpr, outer map[string]shape) shape {
	item, result := m.measure(loop.IterRange(), outer), shape{size: 1}
	// The step decides the type of the accumulator that users cannot name. Any other only binds a name to a value.
	hidden := loop.AccuVar() == parser.HiddenAccumulatorName
	if !hidden {
		result = m.measure(loop.AccuInit(), outer)
	}
	item.size, item.shared, result.shared = max(item.size-1, 1), item.open, result.open
	m.typeVariables += 2
	names := with(with(outer, result, loop.AccuVar()), item, loop.IterVar(), loop.IterVar2())
	m.measure(loop.LoopCondition(), names)
	if step := m.measure(loop.LoopStep(), names); hidden {
		result = step
	}
	return m.measure(loop.Result(), with(outer, result, loop.AccuVar()))
}

func with(outer map[string]shape, s shape, names ...string) map[string]shape {
	inner := map[string]shape{}
	maps.Copy(inner, outer)
	for _, name := range names {
		inner[name] = s
	}
	return inner
}

// function sums up the overloads of the functions whose names end alike, since a parser takes optional.of for a method.
type function struct {
	overloads, typeVariables int
	// generic says that the type of a result may follow from those of the arguments. Otherwise it has at most this size.
	generic bool
	size    int
}

var functions = sync.OnceValue(func() map[string]function {
	all := map[string]function{}
	for name, declared := range everyLibrary().Functions() {
		name = name[strings.LastIndex(name, ".")+1:]
		f := all[name]
		for _, overload := range declared.OverloadDecls() {
			size, generic := sizeOf(overload.ResultType())
			f = function{f.overloads + 1, f.typeVariables + len(overload.TypeParams()), f.generic || generic, max(f.size, size)}
		}
		all[name] = f
	}
	return all
})

func sizeOf(t *cel.Type) (size int, generic bool) {
	size, generic = 1, t.Kind() == cel.TypeParamKind
	for _, parameter := range t.Parameters() {
		part, open := sizeOf(parameter)
		size, generic = size+part, generic || open
	}
	return size, generic
}
