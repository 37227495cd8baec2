package expression

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// The functions that are known to be cheap. Any other, such as one that a later library adds, is taken to be as workOf says.
var (
	// reading go through their operands once at most, and return a part of one or something small.
	reading = strings.Fields(`_==_ _!=_ _<_ _<=_ _>_ _>=_ @in !_ -_ _-_ _*_ _/_ _%_ @not_strictly_false size dyn type bool int uint double
		startsWith endsWith hasValue value first last optional.of optional.none optional.ofNonZeroValue ` + AsOptional + `
		isSorted sum min max add sub compareTo isLessThan isGreaterThan`)
	// copying go through them about once, and return a few times as much at most.
	copying = strings.Fields(`_+_ cel.@mapInsert string bytes lowerAscii upperAscii trim substring charAt slice reverse flatten
		sort @sortByAssociatedKeys url isURL validate`)
	// matching take a text and a regular expression.
	matching = []string{"matches", "find", "findAll"}
)

// AsOptional is the name for a function that returns its operand as an optional value.
const AsOptional = "@asOptional"

// spelledOut has, by function, the texts in which a short number stands for that many digits.
var spelledOut = map[string]*regexp.Regexp{"format": regexp.MustCompile(`%\.0*[1-9]\d{3}`), "quantity": hugeExponent, "isQuantity": hugeExponent}

var hugeExponent = regexp.MustCompile(`^[-+]?[\d.]*[eE][-+]?0*[1-9]\d{3}`)

// workOf bounds the time and the memory of a call. For each letter or element of an operand, and as often as a number
// says, a function may go through all its other operands, or through its only one.
func workOf(function string, operands []ref.Val) (work float64) {
	if text, isText := operands[0].(types.String); isText {
		if numbers := spelledOut[function]; numbers != nil && numbers.MatchString(string(text)) {
			return math.Inf(1)
		}
		if slices.Contains(matching, function) {
			pattern, _ := operands[1].(types.String)
			return workOfMatching(function, text, costOfPattern(string(pattern)))
		}
	}
	sizes, total := make([]int, len(operands)), 0
	for i, operand := range operands {
		sizes[i] = bytesOf(operand)
		total += sizes[i]
	}
	for i, operand := range operands {
		others := total
		if len(operands) > 1 {
			others -= sizes[i]
		}
		work += float64(sizes[i]) + countOf(operand)*float64(others)
	}
	return work
}

func countOf(operand ref.Val) float64 {
	switch v := operand.(type) {
	case types.Int:
		return math.Abs(float64(v))
	case types.Uint:
		return float64(v)
	case traits.Sizer:
		count, _ := v.Size().(types.Int)
		return float64(count)
	}
	return 1
}

// workOfMatching has each part of the pattern look at each letter, which takes no memory and so counts for less.
// The search for each further match may go to the end of the text again.
func workOfMatching(function string, text types.String, patternCost int) float64 {
	const looksPerUnit = 8
	if patternCost > MaxCost {
		return math.Inf(1)
	}
	looks := float64(patternCost) * float64(len(text))
	if function == "findAll" {
		looks *= float64(len(text))
	}
	return looks / looksPerUnit
}
