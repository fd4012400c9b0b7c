"""The kinds of slip that a porter makes, and one slip in one place."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from lockstep.model.idioms import Idiom

# An expression gives way to the text of another, and a statement to a list of statements.
Replacement = str | list[ast.stmt]


class SlipKind(NamedTuple):
    name: str
    rarity: int  # from 1, the most likely; a diagnosis tries the likely ones first
    advice: str = ""  # if there is more to say than "do as the reference does"
    idiom: Idiom | None = None
    last_bits: bool = False  # it changes only how reals are rounded

    def rarer(self, by: int = 1) -> "SlipKind":
        return self._replace(rarity=self.rarity + by)


class Mutation(NamedTuple):
    slip: SlipKind
    replacements: Mapping[ast.AST, Replacement]
    as_if: str = ""  # follows "line 8"; if empty, the expression is quoted before and after
    is_repeated: bool = False  # the same change, made in several places

    @property
    def node(self) -> ast.AST:
        return next(iter(self.replacements))


COMPARISON = SlipKind("other-comparison", 1)
OPERATOR = SlipKind("other-operator", 2)
CONSTANT = SlipKind("other-constant", 2)
VARIABLE = SlipKind("other-variable", 2)
FUNCTION = SlipKind("other-function", 2)
DROPPED = SlipKind("dropped-term", 1)
EXTRA = SlipKind("extra-term", 4)
BRACKET = SlipKind("moved-bracket", 1)
REGROUPED = SlipKind("other-order-of-operations", 1, last_bits=True)
ARGUMENTS = SlipKind("swapped-arguments", 2)
EXCHANGE = SlipKind("swapped-values", 3)
OFF_BY_ONE = SlipKind("off-by-one", 2)
BOUNDS = SlipKind("loop-bounds", 2)
CONDITION = SlipKind("other-condition", 2)
FORMAT = SlipKind("other-format", 2)
ROUNDED = SlipKind("rounded-early", 3, "Keep the full value, and round only what is printed")
FLOAT32 = SlipKind("float32", 3, "Use binary64 for every real", last_bits=True)
SUM = SlipKind("other-sum", 2, "Add the terms one at a time, in order, in a plain loop", None, True)
INTEGER_DIVISION = SlipKind("integer-division", 1, "Divide as reals", Idiom.DIVISION)
REMAINDER = SlipKind("remainder-sign", 1, "Make the remainder positive", Idiom.REMAINDER)
OVERFLOW = SlipKind("overflow", 2, "Compute it in 64-bit integers or wider", Idiom.WIDE_PRODUCT)
TIE = SlipKind("tie-rounding", 1, "Round an exact tie to the even digit, as Python does")
EVEN_TIE = SlipKind("tie-rounding", 1, "Round an exact tie up")
TOLERANCE = SlipKind("tolerance", 3, "Compare exactly, with no tolerance")
FALSE_ZERO = SlipKind("zero-taken-for-missing", 3, "Treat 0 as a value like any other")
UNCHAINED = SlipKind("chained-comparison", 2, "Write two comparisons, joined by `and`")
SEEDLESS = SlipKind("no-start-value", 3, "Start the sum from 0")
MISSING_STEP = SlipKind("missing-step", 2)
MOVED_STEP = SlipKind("moved-step", 2)
