"""The shape of a catalogue entry."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

# Takes the function that it replaces, then that function's arguments.
Variant = Callable[..., Any]


class Form(NamedTuple):
    """One way of making a mistake: a variant for each "module.function" that it changes."""

    variants: Mapping[str, Variant]
    stage: str = ""  # if not the mistake's own


def each(target: str, *variants: Variant) -> list[Form]:
    """A form for each variant of one function."""
    return [Form({target: variant}) for variant in variants]


class Mistake(NamedTuple):
    name: str
    stage: str  # of accuracy-lies, unless it names its lesson
    rule: str
    explanation: str
    fix: str
    forms: Sequence[Form]
    fixes: Mapping[str, str] = {}
    kind: Literal["mistake", "habit", "harmless"] = "mistake"
    seen_in: str = ""
    subtle: bool = False
    within_ulps: int = 0
    significant_bits: int = 0

    def entry(self, form_id: str, form: Form) -> dict[str, object]:
        stage = form.stage or self.stage
        fields = {name: value for name, value in self._asdict().items() if name != "forms"}
        return fields | {
            "id": form_id,
            "stage": stage if "/" in stage else f"accuracy-lies/{stage}",
        }
