"""What a block looks like, where the page does not say: code, a command, a listing."""

import re

from lockstep.guard.patterns.values import reads_as_value
from lockstep.guard.slots import Lines

PLAIN_WORDS = {
    *("", "text", "txt", "plain", "plaintext", "none", "default", "raw", "log", "no-highlight"),
    *("console", "terminal", "shell-session", "sh-session", "shellsession", "result", "out"),
    *("output", "stdout", "stderr", "error", "pytb", "traceback"),
}
# Fences of formulas, diagrams, data and markup. They hold no program, and seldom a result.
DATA_WORDS = {
    *("math", "latex", "tex", "katex", "mermaid", "dot", "graphviz", "plantuml", "pseudo"),
    *("json", "jsonc", "json5", "yaml", "yml", "toml", "ini", "cfg", "csv", "tsv", "xml", "env"),
    *(
        "html",
        "css",
        "svg",
        "md",
        "markdown",
        "rst",
        "diff",
        "patch",
        "http",
        "regex",
        "properties",
    ),
    *("dockerfile", "make", "makefile", "cmake", "gitignore", "pseudocode", "syntax"),
}
_COMMAND = re.compile(
    r"\s*(?:\./[^\s:]++(?!:)|(?:sudo|pip3?|pipx|uv|conda|npm|npx|yarn|pnpm|gem|bundle|composer|brew|apt"
    r"|apt-get|cd|ls|mkdir|rm|cp|mv|chmod|curl|wget|git|docker|jupyter|cargo|rustc|rustup|irb"
    r"|Rscript|gcc|g\+\+|clang|javac|dotnet|mvn|gradle|pytest|lockstep)(?: |$)"
    r"|go (?:run|build|test|get|mod|install|fmt|vet|version)\b|java [A-Z]\w*$"
    # These also open ordinary output, so they need an option, a path or a quoted text.
    r"|(?:node|python[\d.]*|py|ruby|php|perl|lua|java|make|export|source|echo|cat|touch)"
    r" (?:[-\"'$]|\S*\w[./=]\S))"
)
_DIAGRAM = re.compile(r"[├└│┌┐┘┬▼▲]|^\s*[|`]-- |^\s*\+[-=]{2,}\+")
_CODE = re.compile(
    r"[\w\])][(\[]|\w\s*(?:[-+*/|&:]?=|<-)[^=>]|[;{:]\s*$|\w \{\}|^\s*(?:#|//|--|<\?|@|%)"
    r"|[A-Za-z_'\"\])]\.[A-Za-z_]"
    r"|[\w'\")] (?:[-+*/%<>]|[=!<>*/]=?[=*/]|in|is|and|or) [\w'\"(\[]"
    r"| for \w.* in |^\s*(?:import|from|def|class|for|while|if|del|pass|raise|throw|return"
    r"|assert|let|const|var"
    r"|local|my|use|using|require|package|puts|pp?|print|echo|end)\b"
)


def is_command(lines: Lines) -> bool:
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    return bool(_COMMAND.match(first))


def is_diagram(lines: Lines) -> bool:
    return any(map(_DIAGRAM.search, lines))


def is_file_name(title: str) -> bool:
    return bool(re.fullmatch(r"[\w./-]*\.\w+", title))


def looks_like_code(lines: Lines) -> bool:
    """Whether the lines would do anything if they ran."""
    text = "\n".join(lines)
    if reads_as_value(text) and not re.search(r" for \w.* in ", text[:2000]):
        return False
    return any(_CODE.search(line[:500]) for line in lines)
