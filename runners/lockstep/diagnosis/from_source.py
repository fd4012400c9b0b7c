"""Searching the mistakes that the reference derives from its source, the likeliest first."""

import time
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from lockstep.diagnosis.constants import solved
from lockstep.diagnosis.inquiry import ONLY_WHERE_WRONG, Hypothesis, Inquiry
from lockstep.diagnosis.probes import SMALL
from lockstep.model.catalogue import AT_CALL, COMMON, WITH_VALUE, LeadKind, SourceLead

_RAREST = 10
_CLEARED = 3  # how much rarer a slip is in a function that the port has got right elsewhere
_BATCH_SECONDS = 0.05  # between two looks at the clock
_MAX_PARTIAL = 40
_MAX_AT_CALLS = 6
_WITNESSES = 6  # probes that say how far a partial explanation goes


class _Partial(NamedTuple):
    """A hypothesis that accounts for some wrong values."""

    mistake: str  # the one that it adds to its base
    gaps: int


class SourceSearch:
    """Yields groups of equally likely hypotheses that reproduce every probe so far."""

    def __init__(
        self,
        inquiry: Inquiry,
        cleared: Container[str],
        others: Mapping[str, int],
        seconds: float,
        only_last_bits: bool = False,
    ) -> None:
        """`others` are further mistakes, with their rarities."""
        self._inquiry = inquiry
        self._reference = inquiry.reference
        self._others = others
        self._until = self._reference.effort() + seconds
        self._rarity = 0
        self._only_last_bits = only_last_bits
        self._shows_many_digits = inquiry.shows_many_digits
        self._case = inquiry.wrong[0].case
        others_wrong = [probe.case for probe in inquiry.wrong[1:] if probe.size < SMALL]
        self._watched = [*others_wrong[-_WITNESSES:], self._case]
        self._penalties = {
            function: _CLEARED if function in cleared else 0
            for function in self._reference.reach(*self._watched)
        }
        self._suspects: set[str] = set()  # the mistakes in functions that are not cleared
        self._leads: dict[str, list[SourceLead]] = {}
        self._rarities: dict[str, int] = {}  # of each derived mistake, wherever it is

    def explanations(
        self, bases: Sequence[Hypothesis], may_pair: bool
    ) -> Iterator[list[Hypothesis]]:
        partial: dict[Hypothesis, _Partial] = {}
        for rarity in range(1, _RAREST + 1):
            self._rarity = rarity
            yield self._sifted(bases, self._of_rarity(rarity), partial)
            if rarity in (2, 2 + _CLEARED):
                yield self._sifted(bases, self._fitted_constants(bases[0], rarity - 2), {})
            if rarity in (3, 4, 3 + _CLEARED):
                yield self._at_calls(partial)
                yield self._in_some_outputs(partial)
                if may_pair and rarity == 3:
                    yield from self._pairs(partial)
                partial.clear()

    def of_next_rarity(self, bases: Sequence[Hypothesis], seconds: float) -> list[Hypothesis]:
        """A short look ahead, which leaves the search where it is."""
        until, self._until = self._until, self._reference.effort() + seconds
        try:
            return self._sifted(bases, self._of_rarity(self._rarity + 1), {})
        finally:
            self._until = until

    def is_common(self, hypothesis: Hypothesis) -> bool:
        rarities = {**self._rarities, **self._others, ONLY_WHERE_WRONG: 0}
        edits = (mistake.partition(AT_CALL)[0] for mistake in hypothesis)
        return all(rarities.get(edit, _RAREST) <= COMMON for edit in edits)

    def _has_time(self) -> bool:
        return self._reference.effort() < self._until

    def _in_time(self, mistakes: Sequence[str]) -> Iterator[Sequence[str]]:
        """Batches that grow while they are quick, until the time is up."""
        done, size = 0, 2
        while done < len(mistakes) and self._has_time():
            started = time.monotonic()
            yield mistakes[done : done + size]
            done += size
            if time.monotonic() - started < _BATCH_SECONDS:
                size *= 2

    def _of_kinds(self, kinds: Container[LeadKind], up_to: int) -> Iterator[tuple[SourceLead, int]]:
        """Leads in the functions whose penalty is at most `up_to`, each with that penalty."""
        for function, penalty in self._penalties.items():
            if penalty <= up_to and function not in self._leads and self._has_time():
                self._leads[function] = self._reference.leads(function, *self._watched)
                self._rarities |= {lead.id: lead.rarity for lead in self._leads[function]}
                self._suspects |= {lead.id for lead in self._leads[function] if not penalty}
            for lead in self._leads.get(function, ()) if penalty <= up_to else ():
                if lead.kind in kinds:
                    yield lead, penalty

    def _of_rarity(self, rarity: int) -> list[str]:
        found = []
        for lead, penalty in self._of_kinds((LeadKind.EDIT, LeadKind.LAST_BITS), rarity):
            if penalty and lead.rarity == 1:
                penalty -= 1  # the commonest slips are few, and are made in second copies too
            is_last_bits = lead.kind is LeadKind.LAST_BITS
            if is_last_bits and not self._shows_many_digits:
                continue
            unlikely = 2 if is_last_bits != self._only_last_bits else 0
            if lead.rarity + penalty + unlikely == rarity:
                found.append(lead.id)
        others = [mistake for mistake, its in self._others.items() if its == rarity]
        return list(dict.fromkeys([*others, *found] if self._case.slow else [*found, *others]))

    def _sifted(
        self,
        bases: Sequence[Hypothesis],
        mistakes: Sequence[str],
        partial: dict[Hypothesis, _Partial],
    ) -> list[Hypothesis]:
        """Those that survive. Any that accounts for some wrong value is added to `partial`."""
        inquiry = self._inquiry
        survivors = []
        for base in bases:
            probe = inquiry.obstacles([base])[base] or inquiry.wrong[0]
            (before,) = inquiry.gaps(probe, [base])
            for some in self._in_time(mistakes):
                batch = {base | {mistake}: mistake for mistake in some}
                fitting = []
                for hypothesis, gaps in zip(batch, inquiry.gaps(probe, list(batch)), strict=True):
                    if gaps is None or before is None or gaps == before:
                        continue
                    if gaps < before or gaps.isdisjoint(before):
                        partial[hypothesis] = _Partial(batch[hypothesis], len(gaps))
                    if not gaps:
                        fitting.append(hypothesis)
                survivors += inquiry.survivors(fitting)
            if survivors:
                break
        return survivors

    def _progress(
        self, partial: Mapping[Hypothesis, _Partial]
    ) -> Iterator[tuple[Hypothesis, float, bool]]:
        """The share of wrong values that each accounts for, and whether it spoils right ones."""
        hypotheses = _closest(partial) if self._has_time() else []
        inquiry = self._inquiry
        mended = dict.fromkeys(hypotheses, 0.0)
        spoiling = set()
        witnesses = inquiry.wrong[:_WITNESSES]
        for probe in witnesses if hypotheses else ():
            errors = probe.errors(inquiry.closeness)
            for hypothesis, gaps in zip(hypotheses, inquiry.gaps(probe, hypotheses), strict=True):
                if gaps is not None:
                    mended[hypothesis] += len(errors - gaps) / len(errors) / len(witnesses)
                    if gaps - errors:
                        spoiling.add(hypothesis)
        upsets = Counter[Hypothesis]()
        right = [probe for probe in inquiry.probes if not inquiry.is_wrong(probe)][-_WITNESSES:]
        for probe in right if hypotheses else ():
            all_gaps = inquiry.gaps(probe, hypotheses)
            upsets.update(
                h for h, gaps in zip(hypotheses, all_gaps, strict=True) if gaps != frozenset()
            )
        for hypothesis in sorted(
            hypotheses, key=lambda one: upsets[one] / _WITNESSES - mended[one]
        ):
            yield hypothesis, mended[hypothesis], hypothesis in spoiling or hypothesis in upsets

    def _at_calls(self, partial: Mapping[Hypothesis, _Partial]) -> list[Hypothesis]:
        """A port may have several copies of what is one function in the reference."""
        calls = [lead.id for lead, _ in self._of_kinds((LeadKind.CALL,), 0)]
        derived = {h: one for h, one in partial.items() if one.mistake in self._rarities}
        promising = [h for h, mended, _ in self._progress(derived) if mended > 0.6][:_MAX_AT_CALLS]
        for hypothesis in promising:
            mistake = derived[hypothesis].mistake
            restricted = [f"{mistake}{AT_CALL}{call}" for call in calls]
            if found := self._sifted([hypothesis - {mistake}], restricted, {}):
                return found
        return []

    def _in_some_outputs(self, partial: Mapping[Hypothesis, _Partial]) -> list[Hypothesis]:
        hypotheses = [hypothesis | {ONLY_WHERE_WRONG} for hypothesis in partial]
        return self._inquiry.survivors(hypotheses) if self._has_time() else []

    def _pairs(self, partial: Mapping[Hypothesis, _Partial]) -> Iterator[list[Hypothesis]]:
        """One mistake that explains a part of the answers, and another for the rest."""
        progress = self._progress(
            {h: one for h, one in partial.items() if self._may_pair(one.mistake)}
        )
        leads = [h for h, mended, spoils in progress if mended > 0.15 and not spoils][:1]
        for rarity in range(1, COMMON + 2) if leads else ():
            found = self._sifted(leads, list(filter(self._may_pair, self._of_rarity(rarity))), {})
            # Two edits can also undo each other's harm, and add up to what one other mistake does.
            yield [pair for pair in found if self._only_mends(pair - leads[0])]

    def _may_pair(self, mistake: str) -> bool:
        return mistake in self._suspects and self._rarities[mistake] <= COMMON + 1

    def _only_mends(self, hypothesis: Hypothesis) -> bool:
        """Whether by itself it changes some answer, and spoils no value that the port has right."""
        inquiry, changes_one = self._inquiry, False
        for probe in inquiry.probes:
            (gaps,) = inquiry.gaps(probe, [hypothesis])
            if gaps and not gaps <= probe.errors(inquiry.closeness):
                return False
            (prediction,) = inquiry.predictor.predict([(probe, hypothesis)])
            changes_one |= prediction not in (None, probe.right)
        return changes_one

    def _fitted_constants(self, base: Hypothesis, penalty: int) -> list[str]:
        """For each constant, the value that would give the port's first wrong number."""
        mistakes: list[str] = []
        for lead, its_penalty in self._of_kinds((LeadKind.CONSTANT,), penalty):
            if its_penalty != penalty or not self._has_time():
                continue
            # A long integer is likely to meet a modulus, which only small inputs stay below.
            is_long = lead.value.isdigit() and len(lead.value) > 4
            for probe in self._inquiry.wrong[: _WITNESSES * 2 if is_long else 1]:
                (gaps,) = self._inquiry.gaps(probe, [base])
                values = solved(self._inquiry.predictor, base, lead, probe, gaps) if gaps else []
                mistakes += [f"{lead.id}{WITH_VALUE}{value!r}" for value in values]
        return list(dict.fromkeys(mistakes))


def _closest(partial: Mapping[Hypothesis, _Partial]) -> list[Hypothesis]:
    return sorted(partial, key=lambda hypothesis: partial[hypothesis].gaps)[:_MAX_PARTIAL]
