"""The catalogue of mistakes (WIRE-8): small variations, laid over the plain reference."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module

from lockstep_reference.data import Rows
from lockstep_reference.mistakes import arithmetic, logic, printing, sampling
from lockstep_reference.mistakes.entry import Form, Variant
from lockstep_reference.model import Model

MISTAKES = [*sampling.MISTAKES, *arithmetic.MISTAKES, *logic.MISTAKES, *printing.MISTAKES]
_FORMS = {
    mistake.name + (f".{number}" if number > 1 else ""): (mistake, form)
    for mistake in MISTAKES
    for number, form in enumerate(mistake.forms, 1)
}
_MAX_REMEMBERED = 200
_trainings: dict[object, list[Model]] = {}


def catalogue() -> dict[str, list[str]]:
    return {"entry": [json.dumps(m.entry(name, form)) for name, (m, form) in _FORMS.items()]}


@contextmanager
def making(ids: Sequence[str]) -> Iterator[None]:
    """Let the reference make these mistakes. They combine in the catalogue's order."""
    chosen = {name: _FORMS[name][1] for name in sorted(ids, key=list(_FORMS).index)}
    in_training = tuple(name for name, form in chosen.items() if _changes_training(form))
    with ExitStack() as undo:
        _vary(undo, "model.train", partial(_remembered_training, in_training))
        for form in chosen.values():
            for target, variant in form.variants.items():
                _vary(undo, target, variant)
        yield


def _vary(undo: ExitStack, target: str, variant: Variant) -> None:
    module, *owners, name = target.split(".")
    owner = import_module(f"lockstep_reference.{module}")
    for attribute in owners:
        owner = getattr(owner, attribute)
    plain = getattr(owner, name)
    undo.callback(setattr, owner, name, plain)
    setattr(owner, name, lambda *arguments, **named: variant(plain, *arguments, **named))


def _changes_training(form: Form) -> bool:
    elsewhere = ("data.", "scores.", "further.", "error_table.", "accuracy_lies.", "model.blocks")
    printing_only = ("numerics.fixed", "numerics.scaled_and_rounded")
    return not all(target.startswith(elsewhere + printing_only) for target in form.variants)


def _remembered_training(
    mistakes: tuple[str, ...], plain: Variant, rows: Rows, rate: float, epochs: int
) -> list[Model]:
    """A diagnosis tries every mistake on one case, and most leave its training as it was."""
    key = mistakes, rows.x.tobytes(), rows.y.tobytes(), rate.hex(), epochs
    if key not in _trainings:
        if len(_trainings) >= _MAX_REMEMBERED:
            _trainings.clear()
        _trainings[key] = plain(rows, rate, epochs)
    return _trainings[key]
