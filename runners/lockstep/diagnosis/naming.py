"""Putting a confirmed hypothesis, and the evidence for it, into words."""

from collections.abc import Mapping, Sequence
from itertools import product

from msgspec.structs import replace

from lockstep.diagnosis.from_inputs import Misread
from lockstep.diagnosis.inquiry import ONLY_WHERE_WRONG, Hypothesis, Inquiry
from lockstep.diagnosis.questioning import ENOUGH_PREDICTIONS
from lockstep.model.catalogue import Derived, Entry
from lockstep.model.idioms import with_idiom
from lockstep.model.languages import language_name
from lockstep.model.results import Cause, Rule
from lockstep.serve.derived.edits import CONDITION, CONSTANT, EXCHANGE, EXTRA, VARIABLE

_MAX_ALTERNATIVES = 2


class Naming:
    """Names each mistake once."""

    def __init__(self, rules: Mapping[str, Rule], language: str) -> None:
        self._rules = rules
        self._language = language
        self._named: set[str] = set()

    def written(
        self, catalogue: Sequence[Entry], found: Sequence[Hypothesis], evidence: str
    ) -> tuple[Cause, ...]:
        """The mistakes not named before: first those in every explanation, then the rivals."""
        by_name = {entry.name: entry for entry in catalogue}
        explanations = [
            {entry.name for entry in catalogue if entry.id in hypothesis} - self._named
            for hypothesis in found
        ]
        if not all(explanations):
            return ()
        certain = set.intersection(*explanations)
        rivals = [name for name in by_name if name in set.union(*explanations) - certain]
        if len(explanations[0]) > 1:
            evidence = f"with the other causes here, {evidence}"
        return (
            *(self.entry(by_name[name], evidence) for name in by_name if name in certain),
            *(self.entry(by_name[name], evidence, name != rivals[0]) for name in rivals),
        )

    def is_named(self, entry: Entry) -> bool:
        return entry.name in self._named

    def entry(self, entry: Entry, evidence: str, alternative: bool = False) -> Cause:
        self._named.add(entry.name)
        fixes = {language_name(language): fix for language, fix in entry.fixes.items()}
        fix = fixes.get(language_name(self._language), entry.fix)
        rule = self._rules.get(entry.rule)
        return Cause(entry.name, entry.explanation, fix, evidence, rule, alternative)

    def derived(
        self,
        inquiry: Inquiry,
        misreads: Mapping[str, Misread],
        found: Sequence[Hypothesis],
        evidence: str,
    ) -> tuple[Cause, ...]:
        """The likeliest explanation. Of those that behave as it does, a few from other places."""
        mistakes = [sorted(hypothesis - {ONLY_WHERE_WRONG}) for hypothesis in found]
        limited = ""
        if ONLY_WHERE_WRONG in found[0]:
            outputs = ", ".join(f"`{name}`" for name in sorted(inquiry.predictor.wrong_outputs))
            limited = f", though only in {outputs}"

        def named(mistake: str) -> tuple[Cause, set[object]]:
            """With the characters that it changes."""
            if mistake in misreads:
                name, as_if, fix, *_ = misreads[mistake]
                return Cause(name, f"The port answers as if {as_if}{limited}.", fix, evidence), {""}
            words = inquiry.reference.describe(mistake)
            places = product([words.file], words.lines, range(*words.columns))
            return self._edit(words, limited, evidence), set(places)

        if len(mistakes[0]) > 1:
            evidence = f"with the other causes here, {evidence}"
            return tuple(named(mistake)[0] for mistake in mistakes[0])
        alike = [
            named(one[0])
            for one, hypothesis in zip(mistakes, found, strict=True)
            if len(hypothesis) == len(found[0])
        ]
        # The rules that the failing cases are there to test say where their mistakes tend to be.
        rules = {rule for probe in inquiry.wrong for rule in probe.case.rules[:1]}
        alike.sort(key=lambda pair: not (pair[0].rule and pair[0].rule.id in rules))
        causes: list[Cause] = []
        taken: set[object] = set()
        for rival, places in alike:
            if causes and _is_far_fetched(rival, causes[0]):
                continue
            if taken.isdisjoint(places) and len(causes) <= _MAX_ALTERNATIVES:
                cause = _plainest([cause for cause, its in alike if its == places])
                causes.append(replace(cause, alternative=bool(causes)))
                taken |= places
        return tuple(causes)

    def _edit(self, words: Derived, limited: str, evidence: str) -> Cause:
        where = f"`{words.function}`" if words.function else "the reference"
        fix = f"Do as {where} does there: `{words.code}`"
        if words.advice:
            fix = f"{with_idiom(words.advice, words.idiom, self._language)} {fix}"
        explanation = f"The port answers as if {words.change}{limited}."
        return Cause(words.name, explanation, fix, evidence, self._rules.get(words.rule))


def _is_far_fetched(rival: Cause, likeliest: Cause) -> bool:
    """These can mimic many mistakes, and would send the porter to the wrong place."""
    if rival.name == CONSTANT.name:  # it only keeps a test from ever holding
        return likeliest.name == CONDITION.name
    return rival.name != likeliest.name and rival.name in (EXTRA.name, EXCHANGE.name)


def _plainest(rivals: Sequence[Cause]) -> Cause:
    """Of edits in one place that behave alike."""
    constants = [cause for cause in rivals if cause.name == CONSTANT.name]
    # If a constant does as well as a variable, the variable's value never mattered.
    cause = constants[0] if constants and rivals[0].name == VARIABLE.name else rivals[0]
    if cause.name == CONSTANT.name and len({one.explanation for one in constants}) > 1:
        return replace(cause, evidence=f"{cause.evidence}; other values there do as well")
    return cause


def reproduced(inquiry: Inquiry, hypothesis: Hypothesis, predicted: int) -> str:
    how = "exactly" if inquiry.is_exact(hypothesis) else "but for the last digits"
    evidence = f"reproduces the port's answers {how}{_pinned(inquiry)}"
    if not predicted:
        return f"{evidence}; no new input could put it to the test"
    return f"{evidence}, and predicted {_wrong_answers(predicted)}"


def fitted(inquiry: Inquiry) -> str:
    """For a pattern, which describes the answers and predicts none."""
    wrong = sum(probe.is_new for probe in inquiry.wrong)
    evidence = f"fits the port's answers{_pinned(inquiry)}"
    if not wrong:
        return f"{evidence}; no new input could put it to the test"
    return f"{evidence}, and {_wrong_answers(wrong)}"


def _pinned(inquiry: Inquiry) -> str:
    wrong = [inquiry.is_wrong(probe) for probe in inquiry.probes if not probe.is_new]
    if not wrong:  # they were slow, and the new inputs took their place
        return ""
    return f" on {wrong.count(True)} failing and {wrong.count(False)} passing case(s)"


def _wrong_answers(count: int) -> str:
    many = f"{ENOUGH_PREDICTIONS} or more" if count >= ENOUGH_PREDICTIONS else count
    return f"its wrong answers to {many} new input(s)"
