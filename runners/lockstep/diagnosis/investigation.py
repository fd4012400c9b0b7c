"""Trying each source of causes on one operation's wrong answers, and confirming what fits."""

import math
import re
from collections.abc import Callable, Container, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from lockstep.diagnosis import from_catalogue
from lockstep.diagnosis.from_answers import patterns
from lockstep.diagnosis.from_inputs import ZEROS, Misread, misreads, mistyped
from lockstep.diagnosis.from_numbers import LAST_BITS
from lockstep.diagnosis.from_source import SourceSearch
from lockstep.diagnosis.inquiry import NO_MISTAKE, ONLY_WHERE_WRONG, Hypothesis, Inquiry
from lockstep.diagnosis.naming import Naming, fitted, reproduced
from lockstep.diagnosis.probes import Closeness, surprise
from lockstep.diagnosis.questioning import Questioning
from lockstep.model.cases import PROGRAM
from lockstep.model.catalogue import Entry
from lockstep.model.results import Cause
from lockstep.model.values import Values

_ATTEMPTS = 3  # searches of the catalogue; each after the first knows what refuted the last
_ENOUGH_SURPRISE = 4  # digits, where thousands of guesses were made and none can be tested
_ENOUGH_FOR_A_SECOND_COPY = 12  # digits, for a rare slip in what the port gets right elsewhere
_ENOUGH_AT_ZERO = 6
_SUSPECT_PARAMETERS = 3
_MAX_COMPARED = 24
_FEWEST_SECONDS = 2.0  # for the source, however long the catalogue took
_SECONDS_BEHIND = 0.6
_SECONDS_FOR_RIVALS = 0.2
_SECONDS_TO_IMPROVE = 0.9  # on a pattern that already fits
# These say all that there is to say, so the reference's source is not searched.
_SUFFICIENT = {
    *("decimal-comma", "digit-grouping", "exponent-form", "whole-number-form", "signed-zero"),
    *("nan-spelling", "truth-spelling", "null-spelling", "list-style", "spacing"),
    *("outputs-swapped", "zero-for-nan"),
}


Cleared = Callable[[], Container[str]]  # gives the functions that the port got right elsewhere


class Grasp(Enum):
    """How well a failure is understood, which decides how later ones are judged."""

    EXACT = auto()  # the hypotheses reproduce it
    BUT_FOR_LAST_BITS = auto()
    NONE = auto()  # its effect on later answers cannot be worked out, even if it has a cause
    EVERYWHERE = auto()  # it garbles every answer


class Conclusion(NamedTuple):
    grasp: Grasp
    causes: tuple[Cause, ...] = ()
    hypotheses: Sequence[Hypothesis] = ()  # that replace the known ones


class Investigation:
    def __init__(
        self,
        inquiry: Inquiry,
        questioning: Questioning,
        naming: Naming,
        language: str,
        known: Sequence[Hypothesis],
        later_stages: Container[str],
    ) -> None:
        self._closeness = inquiry.closeness
        self._predictor = inquiry.predictor
        self._reference = inquiry.reference
        self._case = inquiry.wrong[0].case
        self._questioning = questioning
        self._naming = naming
        self._language = language
        self._known = known
        self._later_stages = later_stages
        self._fits_by_chance = False  # a mistake that the port does not make fits these answers

    def behind_an_unknown_mistake(self) -> Conclusion:
        """An earlier mistake spoils these answers, so only what explains them alone will do."""
        own = [entry for entry in self._reference.written if entry.stage == self._case.stage]
        if (
            own
            and not self._case.slow
            and from_catalogue.explain(self._inquiry(), [NO_MISTAKE], own)
        ):
            return self._written(own) or Conclusion(Grasp.NONE)
        return Conclusion(Grasp.NONE)

    def behind_a_known_mistake(self, cleared: Cleared, lesson: Values) -> Conclusion:
        """An earlier mistake is enough to fail these cases, so a second gets a short search."""
        inquiry = self._inquiry()
        inquiry.note_wrong_outputs()
        if inquiry.survivors([known | {ONLY_WHERE_WRONG} for known in self._known]):
            return Conclusion(Grasp.EXACT)
        if self._case.slow:
            return Conclusion(Grasp.NONE)
        self._questioning.explore()
        conclusion = self._from_catalogue(self._reference.written)
        return (
            conclusion
            or self._derived(cleared, lesson, [_SECONDS_BEHIND])
            or Conclusion(Grasp.NONE)
        )

    def in_full(self, cleared: Cleared, lesson: Values, budgets: list[float]) -> Conclusion:
        started = self._reference.effort() if budgets else 0
        self._questioning.explore()
        written = self._reference.written if budgets or not self._case.is_program else []
        if conclusion := self._from_catalogue(written):
            return conclusion
        described = self._patterns()
        names = {cause.name for cause in described}
        if not names or not names <= _SUFFICIENT:
            left = budgets[0] - (self._reference.effort() - started) if budgets else 0
            most = _SECONDS_TO_IMPROVE if described else max(left, _FEWEST_SECONDS)
            if conclusion := self._derived(cleared, lesson, budgets, most):
                return conclusion
        if described:
            self._questioning.explore()
            described = self._patterns()
        is_noise = [cause.name for cause in described] == [LAST_BITS.name]
        is_small = not any(probe.errors(Closeness.NEAR) for probe in self._inquiry().probes)
        return Conclusion(
            Grasp.BUT_FOR_LAST_BITS if is_noise and is_small else Grasp.NONE, described
        )

    def input_at_zero(self) -> str:
        """The one input that is 0 just when the port is wrong, if new inputs bear that out."""
        inquiry = self._inquiry()
        names = []
        for name, declared in self._case.operation.inputs.items():
            if declared.type in ("int", "real"):
                at_zero = [p for p in inquiry.probes if p.case.inputs.get(name, [""])[0] in ZEROS]
                if set(at_zero) == set(inquiry.wrong) and len(at_zero) >= _ENOUGH_AT_ZERO:
                    names.append(name)
        return names[0] if len(names) == 1 else ""

    def _inquiry(self, closeness: Closeness | None = None) -> Inquiry:
        return Inquiry(self._predictor, self._questioning.probes, closeness or self._closeness)

    def _from_catalogue(self, catalogue: Sequence[Entry]) -> Conclusion | None:
        so_far = [entry for entry in catalogue if entry.stage not in self._later_stages]
        entries = from_catalogue.worth_trying(self._inquiry(), so_far)
        conclusion = self._written(entries) or self._marked(entries)
        if conclusion or self._closeness is Closeness.NEAR or not self._inquiry().is_far_off:
            return conclusion
        # A port need not round its wrong formula as the reference's variation does.
        return self._written([e for e in entries if e.kind != "harmless"], Closeness.NEAR)

    def _written(
        self, entries: Sequence[Entry], closeness: Closeness | None = None
    ) -> Conclusion | None:
        pinned = [probe for probe in self._questioning.probes if not probe.is_new]
        # A port may fall back on its language's habit in one place alone.
        habits = {entry.id for entry in entries if entry.kind != "mistake"}
        for attempt in range(_ATTEMPTS):
            inquiry = self._inquiry(closeness)
            searched = inquiry if attempt else Inquiry(self._predictor, pinned, inquiry.closeness)
            found = from_catalogue.explain(searched, self._known, entries)
            is_cumulative = bool(found)
            if not found and any(self._known):  # earlier mistakes need not reach this code
                found = from_catalogue.explain(searched, [NO_MISTAKE], entries)
            if not found:
                break
            found = inquiry.survivors(found)
            if found and not (
                found := [
                    one for one in found if not self._is_belied(one - self._known[0] - habits)
                ]
            ):
                self._fits_by_chance = True
                break
            found, predicted = self._questioning.confirm(inquiry, found)
            if found:
                evidence = reproduced(inquiry, found[0], predicted)
                causes = self._naming.written(self._reference.written, found, evidence)
                return Conclusion(self._grasp(inquiry), causes, found if is_cumulative else [])
        return None

    def _is_belied(self, hypothesis: Hypothesis) -> bool:
        """Whether the port is right on an earlier case that these mistakes would make wrong."""
        mistakes = hypothesis - {ONLY_WHERE_WRONG}
        if not mistakes or not mistakes.isdisjoint(self._predictor.misreadings):
            return False
        probes = self._questioning.right_before
        predictions = self._predictor.predict([(probe, mistakes) for probe in probes])
        pairs = zip(probes, predictions, strict=True)
        return any(one and probe.gaps(one, self._closeness) for probe, one in pairs)

    def _grasp(self, inquiry: Inquiry) -> Grasp:
        return Grasp.BUT_FOR_LAST_BITS if inquiry.closeness is Closeness.NEAR else Grasp.EXACT

    def _marked(self, entries: Sequence[Entry]) -> Conclusion | None:
        marked = from_catalogue.marked(self._inquiry(), entries)
        if not marked:
            return None
        entry, mark = marked
        grasp = Grasp.BUT_FOR_LAST_BITS if entry.kind == "harmless" else Grasp.NONE
        if self._naming.is_named(entry):
            return Conclusion(grasp)
        return Conclusion(grasp, (self._naming.entry(entry, mark),))

    def _patterns(self) -> tuple[Cause, ...]:
        inquiry = self._inquiry()
        was_tested = any(probe.is_new for probe in inquiry.wrong)
        causes = patterns(inquiry, self._language, may_reword=was_tested)
        if self._fits_by_chance and any(cause.name == "signed-zero" for cause in causes):
            return ()  # then the zero's value is what differs
        return tuple(replace(cause, evidence=fitted(inquiry)) for cause in causes)

    def _derived(
        self, cleared: Cleared, lesson: Values, budgets: list[float], most: float = math.inf
    ) -> Conclusion | None:
        is_far_off = self._inquiry().is_far_off
        closeness = Closeness.NEAR if is_far_off else self._closeness
        inquiry = Inquiry(self._predictor, self._questioning.probes, closeness, is_lenient=True)
        known = self._known[0]
        if known and inquiry.survivors([known]):
            return Conclusion(Grasp.BUT_FOR_LAST_BITS)
        pairs = inquiry.wrong_pairs()
        is_surprising = surprise(pairs) >= _ENOUGH_SURPRISE
        can_be_tested = self._questioning.is_possible
        if not budgets or not self._reference.exists or not (is_surprising or can_be_tested):
            return None
        inquiry.note_wrong_outputs()
        others = self._misreads(inquiry, lesson, [got for _, got in pairs])
        rarities = {mistake: misread.rarity for mistake, misread in others.items()}
        seconds = min(budgets.pop(0), most)
        search = SourceSearch(inquiry, cleared(), rarities, seconds, only_last_bits=not is_far_off)
        with_known, without = inquiry.gaps(inquiry.wrong[0], [known, NO_MISTAKE])
        bases = [known] if with_known == without else [known, NO_MISTAKE]
        groups = search.explanations(bases, may_pair=can_be_tested)
        for fitting in filter(None, groups):
            # An edit that behaves alike, and is a little rarer, may be nearer what the port has.
            rivals = search.of_next_rarity(bases, _SECONDS_FOR_RIVALS)
            found, predicted = self._questioning.confirm(inquiry, [*fitting, *rivals])
            digits = surprise(inquiry.wrong_pairs())
            found = [
                one
                for one in found
                if self._is_borne_out(one - known, search.is_common(one - known), digits, predicted)
            ]
            if found:
                return self._named(inquiry, found, predicted, others)
        return None

    def _is_borne_out(
        self, mistakes: Hypothesis, is_common: bool, digits: int, predicted: int
    ) -> bool:
        """The fewer wrong digits there are to account for, the more else must speak for it."""
        if digits < _ENOUGH_SURPRISE:
            # The same small error, over and over, is no proof of a rare mistake.
            return is_common and predicted > 1 and not self._is_belied(mistakes)
        return is_common or digits >= _ENOUGH_FOR_A_SECOND_COPY or not self._is_belied(mistakes)

    def _named(
        self, inquiry: Inquiry, found: list[Hypothesis], predicted: int, misread: dict[str, Misread]
    ) -> Conclusion:
        known = self._known[0]
        exact = [hypothesis for hypothesis in found[:_MAX_COMPARED] if inquiry.is_exact(hypothesis)]
        best = exact or found
        evidence = reproduced(inquiry, best[0], predicted)
        causes = self._naming.derived(inquiry, misread, [one - known for one in best], evidence)
        lasting = [one | known for one in best if one.isdisjoint({*misread, ONLY_WHERE_WRONG})]
        if not lasting:
            return Conclusion(Grasp.NONE, causes)
        return Conclusion(Grasp.EXACT if exact else Grasp.BUT_FOR_LAST_BITS, causes, lasting)

    def _misreads(self, inquiry: Inquiry, lesson: Values, printed: list[str]) -> dict[str, Misread]:
        operation = self._case.operation
        if not self._case.inputs or self._case.operation.name == PROGRAM:
            return {}
        found = misreads(operation, [probe.case.inputs for probe in inquiry.probes], lesson)
        if inquiry.wrong[0].asked.is_program:
            numbers = sorted(word for word in printed if re.fullmatch(r"[0-9]+(\.[0-9]+)?", word))
            parameters = list(mistyped(operation, self._case.inputs, numbers[:4]))
            parameters.sort(key=lambda typos: self._unlikeness(inquiry, typos[0]))
            found = [typo for typos in parameters[:_SUSPECT_PARAMETERS] for typo in typos] + found
        if not inquiry.shows_many_digits:
            found = [misread for misread in found if not misread.is_slight]
        return {self._register(misread): misread for misread in found}

    def _register(self, misread: Misread) -> str:
        self._predictor.misreadings[misread.as_if] = misread.change
        return misread.as_if

    def _unlikeness(self, inquiry: Inquiry, misread: Misread) -> float:
        """How unlike the places that it changes are to those where the port is wrong."""
        probe = (
            inquiry.preview
            if inquiry.preview and inquiry.is_wrong(inquiry.preview)
            else inquiry.wrong[0]
        )
        (prediction,) = self._predictor.predict([(probe, frozenset([self._register(misread)]))])
        changed = probe.between(probe.right, prediction or probe.right, inquiry.closeness)
        errors = probe.errors(inquiry.closeness)
        return len(changed ^ errors) / len(changed | errors)
