"""Testing hypotheses against a port's answers to one operation."""

import time
from collections.abc import Callable, Sequence
from itertools import islice

from msgspec.structs import replace

from lockstep.compare.answers import Mismatch
from lockstep.diagnosis.probes import Closeness, Probe
from lockstep.model.cases import Case
from lockstep.model.catalogue import NO_EDIT
from lockstep.model.levels import Level
from lockstep.model.values import Values
from lockstep.ports.conversation import Reply
from lockstep.ports.reference import Reference

# The ids of mistakes that are made together. With none, the answer is the right one.
Hypothesis = frozenset[str]
NO_MISTAKE: Hypothesis = frozenset()
# With this id, the outputs that the port never gets wrong stay right: it works them out apart.
ONLY_WHERE_WRONG = "only where wrong"
Gaps = frozenset[Mismatch] | None  # None if the hypothesis gives no answer
Misreading = Callable[[Values], Values | None]  # changes the inputs, if it can

_MOST_SECONDS = 30.0  # on the wall clock, so with room for a busy machine
_MANY_DIGITS = 7
_MAX_READ = 60  # wrong answers
_SILENT_SHARE = 1 / 3  # Python raises where other languages go on with a NaN or a null
_CHAOTIC_SHARE = 1 / 10  # some inputs make a difference in the last bits grow


class TooSlow(Exception):
    """The reference has used all the time that one operation's diagnosis may take."""


class Predictor:
    """What a port with some mistakes would answer. Nothing is asked twice."""

    def __init__(self, reference: Reference) -> None:
        self.reference = reference
        self.misreadings: dict[str, Misreading] = {}  # mistakes that are made here, by id
        self.wrong_outputs: set[str] = set()  # for ONLY_WHERE_WRONG
        self._seconds = 0.0
        self._asked = 0
        self._predictions: dict[tuple[Probe, Hypothesis], Values | None] = {}

    def predict(self, questions: Sequence[tuple[Probe, Hypothesis]]) -> list[Values | None]:
        whole = self._in_every_output(
            [(p, hypothesis - {ONLY_WHERE_WRONG}) for p, hypothesis in questions]
        )
        return [
            {
                **probe.right,
                **{name: prediction[name] for name in self.wrong_outputs & prediction.keys()},
            }
            if prediction and ONLY_WHERE_WRONG in hypothesis
            else prediction
            for (probe, hypothesis), prediction in zip(questions, whole, strict=True)
        ]

    def _in_every_output(
        self, questions: Sequence[tuple[Probe, Hypothesis]]
    ) -> list[Values | None]:
        asked, requests = [], []
        for question in dict.fromkeys(questions):
            probe, hypothesis = question
            if question in self._predictions:
                continue
            inputs: Values | None = probe.case.inputs
            for mistake in sorted(hypothesis & self.misreadings.keys()):
                inputs = None if inputs is None else self.misreadings[mistake](inputs)
            ids = sorted(hypothesis - self.misreadings.keys())
            if inputs is None:
                self._predictions[question] = None
            elif not ids and inputs == probe.case.inputs:
                self._predictions[question] = probe.right
            else:
                if inputs != probe.case.inputs and self.reference.derives:
                    ids.append(NO_EDIT)
                asked.append(question)
                requests.append((replace(probe.case, inputs=inputs), ids))
        for question, reply in zip(asked, self._replies(requests), strict=True):
            self._predictions[question] = (
                question[0].seen(reply) if isinstance(reply, dict) else None
            )
        return [self._predictions[question] for question in questions]

    def _replies(self, requests: Sequence[tuple[Case, Sequence[str]]]) -> list[Reply]:
        replies: list[Reply] = []
        while len(replies) < len(requests):
            if self._seconds > _MOST_SECONDS:
                raise TooSlow
            is_quick = self._seconds < self._asked / 100
            chunk = requests[len(replies) :][: 128 if is_quick else 2]
            started = time.monotonic()
            replies += self.reference.replies(chunk)
            self._seconds += time.monotonic() - started
            self._asked += len(chunk)
        return replies


class Inquiry:
    """The probes are the wrong answers, from the smallest, and then the right ones.

    A lenient one forgives a few misses on degenerate inputs, for which a port has its own guards.
    """

    def __init__(
        self,
        predictor: Predictor,
        probes: Sequence[Probe],
        closeness: Closeness,
        is_lenient: bool = False,
    ) -> None:
        self.predictor = predictor
        self.reference = predictor.reference
        self.closeness = closeness
        self._is_lenient = is_lenient
        if closeness is not Closeness.EXACT:
            # A case at level `exact` may be one on which honest arithmetic drifts far.
            holding = [p for p in probes if p.case.level is not Level.EXACT or p.is_new]
            probes = holding if any(map(self.is_wrong, holding)) else probes
        quick = [probe for probe in probes if not probe.case.slow]
        if not any(map(self.is_wrong, quick)):
            quick += [probe for probe in probes if probe.case.slow and self.is_wrong(probe)][:1]
        self.probes = sorted(quick, key=lambda probe: (not self.is_wrong(probe), probe.size))
        self.wrong = [probe for probe in self.probes if self.is_wrong(probe)]
        if is_lenient and self.wrong:
            self._lead_with_an_ordinary_probe()
        self.preview = self.wrong[0].preview(closeness) if self.wrong else None

    def _lead_with_an_ordinary_probe(self) -> None:
        """The very smallest input runs too little of the code, and fits too much by chance."""
        defined = [
            probe
            for probe in self.wrong
            if not any(probe.is_undefined(probe.right, gap) for gap in probe.errors(self.closeness))
        ]
        ordinary = defined or self.wrong
        first = ordinary[len(ordinary) // 4]
        for probes in (self.probes, self.wrong):
            probes.remove(first)
            probes.insert(0, first)

    @property
    def is_far_off(self) -> bool:
        """Whether most wrong answers are wrong by more than their last bits."""
        return sum(probe.is_far_off for probe in self.wrong) * 2 > len(self.wrong)

    def wrong_pairs(self) -> set[tuple[str, str]]:
        wrong = islice(filter(self.is_wrong, self.probes), _MAX_READ)
        return {pair for probe in wrong for pair in probe.wrong_pairs(self.closeness)}

    @property
    def shows_many_digits(self) -> bool:
        """If not, a tie may have tipped, and any small change that tips it would fit."""
        gaps = ((probe, gap) for probe in self.wrong for gap in probe.errors(self.closeness))
        if any(probe.kind(gap.field) == "real" for probe, gap in gaps):
            return True
        return any(sum(map(str.isdigit, got)) >= _MANY_DIGITS for _, got in self.wrong_pairs())

    def note_wrong_outputs(self) -> None:
        errors = (gap for probe in self.wrong for gap in probe.errors(self.closeness))
        self.predictor.wrong_outputs = {gap.field for gap in errors}

    def is_wrong(self, probe: Probe) -> bool:
        return bool(probe.errors(self.closeness))

    @property
    def sieves(self) -> list[Probe]:
        """The probes, after any cheap stand-in for the first."""
        return [self.preview, *self.probes] if self.preview else self.probes

    def gaps(self, probe: Probe, hypotheses: Sequence[Hypothesis]) -> list[Gaps]:
        """Where each hypothesis's answer is unlike the port's."""
        predictions = self.predictor.predict([(probe, hypothesis) for hypothesis in hypotheses])
        return [None if p is None else probe.gaps(p, self.closeness) for p in predictions]

    def survivors(self, hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
        """Those that reproduce the port's answers, the right ones as well as the wrong."""
        return [h for h, obstacle in self.obstacles(hypotheses).items() if obstacle is None]

    def obstacles(self, hypotheses: Sequence[Hypothesis]) -> dict[Hypothesis, Probe | None]:
        """For each hypothesis, the first probe that refutes it."""
        found: dict[Hypothesis, Probe | None] = dict.fromkeys(hypotheses)
        silences = dict.fromkeys(hypotheses, int(len(self.probes) * _SILENT_SHARE))
        drifts = dict.fromkeys(hypotheses, int(len(self.probes) * _CHAOTIC_SHARE))
        exactly_right = sum(probe.got == probe.right for probe in self.probes)
        blurs = dict.fromkeys(hypotheses, exactly_right // 4 + 1)
        alive = list(found)
        for probe in self.sieves:
            if not alive:
                break
            is_first = probe in (self.preview, self.probes[0])
            predictions = self.predictor.predict([(probe, hypothesis) for hypothesis in alive])
            for hypothesis, prediction in zip(alive, predictions, strict=True):
                gaps = probe.gaps(prediction, self.closeness) if prediction else None
                if not prediction or (gaps and self._is_degenerate(probe, prediction, gaps)):
                    # A written mistake may decline a new input, on which it cannot be sure.
                    if self._is_lenient or not probe.is_new:
                        silences[hypothesis] -= 1
                    is_refuted = is_first or silences[hypothesis] < 0
                elif gaps and self._could_be_drift(probe, prediction, gaps):
                    drifts[hypothesis] -= 1
                    is_refuted = is_first or drifts[hypothesis] < 0
                elif not gaps and self._blurs(probe, prediction):
                    blurs[hypothesis] -= 1
                    is_refuted = blurs[hypothesis] < 0
                else:
                    is_refuted = bool(gaps)
                if is_refuted:
                    found[hypothesis] = probe
            alive = [hypothesis for hypothesis in alive if found[hypothesis] is None]
        return found

    def _is_degenerate(self, probe: Probe, prediction: Values, gaps: frozenset[Mismatch]) -> bool:
        return self._is_lenient and all(probe.is_undefined(prediction, gap) for gap in gaps)

    def _blurs(self, probe: Probe, prediction: Values) -> bool:
        """Whether a hypothesis moves the last bits of an answer that the port has exactly right."""
        is_exactly_right = probe.got == probe.right
        return self.closeness is Closeness.NEAR and is_exactly_right and prediction != probe.right

    def _could_be_drift(self, probe: Probe, prediction: Values, gaps: frozenset[Mismatch]) -> bool:
        """Whether the gaps open within a series of reals, a little at first."""
        first = min(gaps, key=lambda gap: (probe.kind(gap.field) != "real", gap.position))
        began_small = first.position > 0 and not probe.is_far(prediction, first)
        return began_small and self.closeness is not Closeness.EXACT

    def is_enough_to_fail(self, hypothesis: Hypothesis) -> bool:
        """Whether these mistakes spoil each case that the port has wrong, even if differently."""
        predictions = self.predictor.predict([(probe, hypothesis) for probe in self.wrong])
        return all(p != probe.right for probe, p in zip(self.wrong, predictions, strict=True))

    def is_exact(self, hypothesis: Hypothesis) -> bool:
        """Whether it gives the very bits that the port gave."""
        predictions = self.predictor.predict([(probe, hypothesis) for probe in self.probes])
        pairs = zip(self.probes, predictions, strict=True)
        return all(prediction in (None, probe.got) for probe, prediction in pairs)
