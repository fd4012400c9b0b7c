"""Whether a stale result may be rewritten. In doubt it is left alone, and the hint says why."""

from collections.abc import Callable

from lockstep.guard.judging.checks import Judgement
from lockstep.guard.judging.code import ended_well, reads_without_input
from lockstep.guard.judging.harm import harm_of
from lockstep.guard.judging.names import Lineage
from lockstep.guard.languages import finds
from lockstep.guard.observations import Observation, Raised
from lockstep.guard.page import Cell, Echo, Shown
from lockstep.guard.patterns.errors import looks_like_error
from lockstep.guard.patterns.lines import Style, mended, resembles, tidy
from lockstep.guard.running.runs import Runs
from lockstep.guard.slots import Lines

UPDATE_HINT = "`lockstep guard --update` rewrites it"
_CHANCE = (
    r"\brandom[._]|(import|from) random\b|\bRandom\b|\.random\b|\b(mt_|array_)?rand\b"
    r"|\.(shuffle|sample)\b|\b(runif|rnorm|uuid\d?)\("
)
# Rust and Go walk a hash table in a random order.
_TABLE = r"\bHash(Map|Set)::|\bmap\[\w+\]"
_WALK = r"\bfor .*\b(in &\w+ \{|\.(iter|keys|values)\(\)|range \w+ \{)|\{\w*:#?\?\}"
_SEEDED = r"(?i)seed|srand\(\d|(Random|default_rng|mt19937\w*( \w+)?)\(\d"
_MACHINE = (
    r"\b(sys\.(version|platform|path|executable|getsizeof|getrefcount)|platform\.|os\.(name|sep|environ|getcwd|getpid|listdir)"
    r"|__file__|__version__|RUBY_VERSION|PHP_VERSION|process\.(version|platform|pid|env)|getProperty|hostname"
    r"|expanduser|Path\.home|getuser|getlogin|cpu_count|getenv|ENV\[|os\.(homedir|cpus|userInfo)"
    r"|timeit|perf_counter|glob\b|scandir|iterdir|readdir|os\.walk|object_id|(help|dir|id|hash)\()"
)
_ARGUMENTS = (
    r"\b(argv|ARGV|argparse|os\.Args|env::args|commandArgs)\b|\bargs(\[|\.[lL]ength)|\barg\[\d"
)
_READS_A_FILE = (
    r"\b(f?open|read_csv|read_text|readFile\w*|ReadFile|ifstream|Files?\.\w+|exists\w*)\b"
)
_CARRIES_ON = r"\b(except|catch|rescue|exist\w*|isfile|is_file|NULL|nil|is_open)\b"
_STUB = r"\b(TODO|FIXME|NotImplemented\w*|todo!)|(?i:your (code|solution|answer))"


class Proof:
    """What is known of a page's runs that speaks against a rewrite."""

    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._chance = Lineage(runs, _draws)
        self._input = Lineage(runs, reads_without_input)
        self._machine = Lineage(runs, _asks_the_machine)
        self._stubs = Lineage(runs, _is_a_stub)
        self._landmarks: dict[tuple[str, Cell], Cell | None] = {}

    def may_vary(self, cell: Cell) -> bool:
        """Two runs can agree by luck, so code that draws without a seed is never trusted."""
        if not (_draws(cell) or self._chance.source_of(cell)):
            return False
        seeding = self._first_in_session(cell, _seeds)
        return seeding is None or seeding.first_line > cell.first_line

    def rewrite(self, verdict: Judgement, shown: Shown, cell: Cell, style: Style) -> Judgement:
        """The failure with what --update would write, or with the reason why it writes nothing."""
        given = verdict.given or ()
        why = self._doubt_of_the_code(cell) or _doubt_of_the_text(shown, given, cell, self._runs)
        return refusal(verdict, why) if why else with_text(verdict, shown, given, style)

    def _doubt_of_the_code(self, cell: Cell) -> str:
        if self.may_vary(cell):
            return "the code draws at random with no seed, so its output varies"
        stop = self._first_in_session(cell, self._stops_the_page)
        if stop and stop.first_line < cell.first_line:
            return f"the page's code had stopped at line {stop.line}"
        if self._input.source_of(cell):
            return "it needs code that asked for input and got none"
        if _is_a_stub(cell) or self._stubs.source_of(cell):
            return "its code is left for the reader to finish"
        if finds(_ARGUMENTS, cell.lines):
            return "its code reads the command line, which the page may give in its text"
        if finds(_READS_A_FILE, cell.lines) and finds(_CARRIES_ON, cell.lines):
            return "its code may have carried on without a file that the reader has"
        if _asks_the_machine(cell) or self._machine.source_of(cell):
            return "it depends on the machine, or on the language's version"
        return ""

    def _stops_the_page(self, cell: Cell) -> bool:
        seen = self._runs.first(cell) or Observation()
        if seen.left_early and not cell.code.has_output:
            return True
        is_caught = isinstance(seen.ending, Raised) and cell.code.block
        return not (ended_well(cell, seen) or is_caught or cell.echo is Echo.AS_A_PROMPT)

    def _first_in_session(self, cell: Cell, test: Callable[[Cell], bool]) -> Cell | None:
        session = self._runs.session(cell)
        key = test.__name__, session[-1]
        if key not in self._landmarks:
            self._landmarks[key] = next(filter(test, session), None)
        return self._landmarks[key]


def _draws(cell: Cell) -> bool:
    return finds(_CHANCE, cell.lines) or (finds(_TABLE, cell.lines) and finds(_WALK, cell.lines))


def _seeds(cell: Cell) -> bool:
    return finds(_SEEDED, cell.lines)


def _is_a_stub(cell: Cell) -> bool:
    return finds(_STUB, cell.lines)


def _asks_the_machine(cell: Cell) -> bool:
    return bool(cell.code.block) and finds(_MACHINE, cell.lines)


def refusal(verdict: Judgement, why: str) -> Judgement:
    return verdict._replace(hint=f"--update cannot record this: {why}", fresh=None)


def with_text(verdict: Judgement, shown: Shown, given: Lines, style: Style | None) -> Judgement:
    """With no style, the text is written exactly as it is."""
    spot, old = shown.spot, shown.lines
    if shown.keep or spot is None:
        return refusal(verdict, shown.keep or "it is written among remarks, or over several lines")
    fresh: Lines | None = given
    if style:
        rows = [row for row, line in enumerate(old) if tidy([line])]
        first, end = (rows[0], rows[-1] + 1) if rows else (0, len(old))
        fresh = mended(old[first:end], given, style)
        fresh = fresh and (*old[:first], *fresh, *old[end:])
    if fresh is None:
        return refusal(verdict, "it is not clear which lines its dots stand for")
    if not tidy(fresh):
        return refusal(verdict, "the code prints nothing, and a block is never emptied")
    if why := harm_of(shown, fresh):
        return refusal(verdict, why)
    return verdict._replace(hint=UPDATE_HINT, fresh=fresh)


def _doubt_of_the_text(shown: Shown, given: Lines, cell: Cell, runs: Runs) -> str:
    old, seen = tidy(shown.lines), runs.first(cell) or Observation()
    if not given:
        return "the code prints nothing, and a block is never emptied"
    if looks_like_error(old) and not looks_like_error(given):
        return "the page shows an error, and the code raises none"
    if seen.error:
        return "the code ends in an error"
    going = set(old) - set(given) - {""}
    if going & set(tidy([seen.stderr])):
        return "that would drop lines that come from standard error"
    for neighbour in shown.neighbours:
        other = runs.first(neighbour) if neighbour is not cell else None
        printed = tidy([other.stdout]) if other else ()
        if going & set(printed) or (resembles(old, printed) and not resembles(old, given)):
            return f"it may be the output of the code at line {neighbour.line}"
    is_echo = bool(seen.values) and not seen.stdout.strip() and shown.noun == "output"
    is_inline = shown.noun in ("prompt", "comment") and len(old) + len(given) > 2
    if (shown.is_far or is_inline or (is_echo and not shown.stands_alone)) and not resembles(
        old, given
    ):
        return "it is so unlike what the code prints that it may be about something else"
    if (
        shown.noun == "prompt"
        and len(old) != len(given)
        and len(going) != len(set(given) - set(old))
    ):
        return "the page may have shortened it, or added words of its own"
    return ""
