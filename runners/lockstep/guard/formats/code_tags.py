"""Code between two tags: Hugo's and Jekyll's `highlight`, a tab of code, and <CodeBlock>."""

import re
from textwrap import dedent
from typing import NamedTuple

from lockstep.guard.formats.fence_info import settings_in

_TEMPLATE = re.compile(r"(?:\{%-?|\{\{[<%])\s*(highlight|codeblock|tab)(\s.*?)?(?:[>%]\}\}|-?%\})")
_COMPONENT = re.compile(r"""<(CodeBlock)(\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)?(?<!/)>""")
_TEMPLATE_LITERAL = re.compile(r"(?s)\{`((?:[^`\\$]|\$(?!\{))*)`\}")


class OpeningTag(NamedTuple):
    name: str
    arguments: str
    info: str  # as after a fence
    length: int
    closing: str  # a pattern


class EnclosedCode(NamedTuple):
    info: str
    text: str
    is_as_written: bool  # it is just the lines between those of the tags
    problem: str = ""


def opening_tag(line: str, pane: str) -> OpeningTag | None:
    """`pane` holds the arguments of the `tabpane` that is open, which its tabs inherit."""
    tag = _TEMPLATE.match(line) or _COMPONENT.match(line)
    if tag is None:
        return None
    name, arguments = tag.groups("")
    if name == "CodeBlock":
        info = f"{settings_in(arguments).get('language', 'text')} {arguments}"
        return OpeningTag(name, arguments, info, tag.end(), "</CodeBlock>")
    info = _language_of_tab(f"{pane} {arguments}") if name == "tab" else arguments.replace('"', " ")
    closing = rf"\{{[{{%][-<%]?\s*(?:end|/\s*){name}\b[^}}]*\}}+"
    is_code = bool(info) or name != "tab"
    return OpeningTag(name, arguments, info, tag.end(), closing) if is_code else None


def enclosed_code(opening: OpeningTag, text: str) -> EnclosedCode | None:
    """`text` is the lines from the opening tag's to the closing tag's. None if it is no block."""
    inside, *after = re.split(opening.closing, text[opening.length :], maxsplit=1)
    if "".join(after).strip() or (opening.name == "tab" and re.search("```|~~~", inside)):
        return None
    if opening.name == "CodeBlock":
        if literal := _TEMPLATE_LITERAL.fullmatch(inside.strip()):
            return EnclosedCode(opening.info, literal[1], False)
        problem = "the site works out its text" if "{" in inside else ""
        return EnclosedCode(opening.info, dedent(inside).strip(), False, problem)
    has_own_lines = re.fullmatch(r"(?s)[ \t]*\n((?:.*\n)?)[ \t]*", inside)
    written = has_own_lines[1] if has_own_lines else inside.strip("\n")
    code = dedent(written) if opening.name == "tab" else written
    return EnclosedCode(opening.info, code, bool(has_own_lines) and code == written)


def _language_of_tab(arguments: str) -> str:
    """As Docsy and the Kubernetes site give it. It is "" for a tab of Markdown."""
    settings = settings_in(arguments)
    if settings.get("text") == "true":
        return ""
    header = settings.get("header", "") if settings.get("langEqualsHeader") == "true" else ""
    return settings.get("codelang") or header or settings.get("lang", "")
