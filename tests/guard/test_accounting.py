"""No wrong result passes unseen, and --update leaves alone what it cannot prove stale."""

import pytest

from guard.pages import JS, PYTHON, course, directive, fence, guard, output, tabs, write
from guard.test_conventions import notebook, stream, value
from support import lockstep, needs


def python(*lines):
    return fence("python", *lines)


# page: (text, status, line, words of the message or the hint)
PAGES = {
    "other prompt.md": (fence("haskell", "ghci> 6 * 7", "41"), "error", 1, "prompt ghci>"),
    "command.md": (fence("console", "$ echo 42", "41"), "error", 3, "not run"),
    "arguments.md": (PYTHON + fence("sh", "$ python3 a.py 7", "42"), "error", 7, "not run"),
    "other comment.md": (fence("kotlin", "println(6 * 7) // => 41"), "error", 2, "'kotlin'"),
    "fragment.md": (fence("c", 'puts("42"); // Output: 41'), "error", 1, "not a whole program"),
    "result class.md": (
        PYTHON + '<div class="result" markdown>\n\n41\n\n</div>\n',
        "error",
        5,
        "differs",
    ),
    "result class.html": (
        '<pre class="language-python">print(42)</pre>\n<div class="run-result">41</div>',
        "error",
        2,
        "not in a <pre>",
    ),
    "value alone.md": (PYTHON + "On obtient\n\n`41`\n", "error", 7, "differs"),
    "label in French.md": (PYTHON + "**Résultat :** 41\n", "error", 5, "differs"),
    "word under echo.md": (fence("bash", "echo Hello", "# Goodbye"), "error", 1, "`run`"),
    "value under a command.md": (fence("bash", "expr 6 + 7", "# 41"), "error", 1, "`run`"),
    "word under echo that runs.md": (
        directive("run") + fence("bash", "echo Hello", "# Goodbye"),
        "error",
        4,
        "differs",
    ),
    "word under print.md": (python("print('Hello')", "# Goodbye"), "error", 3, "differs"),
    "never runs.md": (python("if 0:", "    print(1)  # => 1"), "error", 3, "did not run"),
    "left open.md": (
        fence("pycon", ">>> 6 * 7", "... look at it ..."),
        "error",
        3,
        "reader to find",
    ),
    "after exit.md": (
        fence("", ">> 1", "=> 1", ">> exit", "", "$ cat a.txt", "41"),
        "error",
        5,
        "shell commands follow",
    ),
    "one pass by value.md": (
        fence("js", "for (const n of [1, 2]) {", "  console.log([n]) // [1]", "}"),
        "error",
        3,
        "in turn",
    ),
    "wrong index.md": (
        fence(
            "js",
            "console.log('six'.match(/i/)) // ['i', index: 2, input: 'six', groups: undefined]",
        ),
        "failed",
        2,
        "differs",
    ),
    "error alone.md": (
        "Output\n\n" + fence("python", "TabError: inconsistent use of tabs"),
        "error",
        3,
        "no code",
    ),
    "magic.md": (fence("", "In [1]: %pwd", "Out[1]: '/'"), "error", 3, "only in a notebook"),
    "shuffled.md": (
        fence(
            "pycon", ">>> import random", ">>> xs = [1]", ">>> random.shuffle(xs)", ">>> xs", "[2]"
        ),
        "failed",
        6,
        "no seed",
    ),
    "own path.md": (
        python("import json", "print(json)") + output("<module 'json' from '/x/json.py'>"),
        "failed",
        9,
        "path of this machine",
    ),
    "in full.md": (python("print('a ... z')") + output("a b c", "x y z"), "failed", 8, "in full"),
    "one pass.md": (python("for n in range(3):", "    print(n)  # => 2"), "error", 3, "in turn"),
    "some passes.md": (
        python("for n in range(3):", "    print(n)", "# 0", "# 1"),
        "failed",
        4,
        "differs",
    ),
    "words under a loop.md": (
        python("for s in 'ab':", "    print(s * 3)", "# aaa", "# bbc"),
        "error",
        4,
        "may be a result",
    ),
    "first line alone.md": (
        python("for s in ('a', 'pear', 'fig'):", "    print(s)", "# a", "# lemon", "# kiwi"),
        "error",
        4,
        "may be a result",
    ),
    "like a command.md": (PYTHON + fence("", "python is fun"), "error", 5, "may be a result"),
    "verb.md": (python("print(6 * 7)  # prints 41"), "error", 2, "may be a result"),
    "expression.md": (fence("js", "[1, 2].length; // 4"), "error", 2, "may be a result"),
    "does not raise.md": (python("[1][0]  # raises IndexError"), "error", 2, "may be a result"),
    "knitr.md": (fence("r", "6 * 7", "## [1] 41"), "error", 3, "may be a result"),
    "closing string.md": (
        python("print(6 * 7)", '"""', "Output:", "41", '"""'),
        "error",
        3,
        "may be a result",
    ),
    "output as code.md": (PYTHON + python("# Output", "41"), "error", 5, "may be a result"),
    "second block.md": (PYTHON + output("42") + fence("", "done"), "error", 11, "no owner"),
    "state.md": (fence("js", "let n = 0;", "n++; // => 1"), "error", 3, "may be a result"),
    "rounded.md": (python("print(2**0.5)  # 1.414"), "failed", 2, "digits alone"),
    "to do.md": (
        python("def f():", "    return 0  # TODO", "f()  # => 9"),
        "failed",
        4,
        "to finish",
    ),
    "shortened.md": (
        python("for n in range(9): print(n)") + output("0", "1", "and so on"),
        "failed",
        10,
        "shortened",
    ),
    "placeholder.md": (
        python("print('ID: 7')") + output("ID: <your id>"),
        "failed",
        8,
        "placeholder",
    ),
    "comment in a cell.ipynb": (
        notebook(("print(1)  # => 2", stream("1")), indent=None),
        "failed",
        1,
        "differs",
    ),
    "unfenced.md": ("Try:\n\n>>> 6 * 7\n41\n", "error", 3, "not in a code block"),
    "heading.md": (f"{PYTHON}### Output\n\n41\n", "error", 5, "no block follows"),
    "heading value.md": (f"{PYTHON}### Output: 41\n", "error", 5, "no block follows"),
    "text in a tag.html": ('<div class="cell-output">41</div>', "error", 1, "named for output"),
    "no class.html": ("<pre>print(1)</pre><p>Output</p><pre>1</pre>", "error", 1, "pygments_lang"),
    "all dots.md": (PYTHON + output("..."), "error", 7, "verifies nothing"),
    "dots in a line.md": (python("print(123456)") + output("123..."), "failed", 8, "ellipsis"),
    "dots hide nothing.md": (
        python("print(1); print(2)") + output("2", "...", "1"),
        "failed",
        8,
        "dots",
    ),
    "hex.md": (
        python("print(hex(2**44), 'at 0x100000')")
        + output("0x100000000001 at 0x100000").replace("Output", "Sample output:"),
        "failed",
        7,
        "differs",
    ),
    "stream order.md": (
        fence("js", "console.error('low'); console.log(1)")
        + "Real output:\n"
        + fence("", "1", "low"),
        "failed",
        6,
        "differs",
    ),
    "other error.md": (
        python("[][0]") + output("KeyError: list index out of range"),
        "failed",
        2,
        "another error",
    ),
    "other message.md": (
        python("[][0]") + output("IndexError: list index"),
        "failed",
        2,
        "another error",
    ),
    "after the error.md": (
        python("[][0]") + output("IndexError", "42"),
        "failed",
        2,
        "another error",
    ),
    "no error.md": (PYTHON + output("ValueError: no"), "failed", 8, "raises none"),
    "unshown.md": (fence("pycon", ">>> 6 * 7", ">>> 1", "1"), "failed", 2, "does not show"),
    "text for a number.md": (
        python("str(42)  # => 42").replace("=> 42", "=> 42 (a number)"),
        "failed",
        2,
        "differs",
    ),
    "sibling.md": (
        tabs(python("n = 42", "print(n)"), python("print(n)")) + output("42"),
        "failed",
        11,
        "NameError",
    ),
    "swapped.md": (
        python("print('a')") + PYTHON + output("42") + output("a"),
        "failed",
        12,
        "output of the code at line 5",
    ),
    "would pass alone.md": (
        python("print = len") + python("print('42')") + output("42"),
        "failed",
        12,
        "pass alone",
    ),
    "strict module.md": (
        fence("js", "import 'node:os'", "n = 42", "console.log(n)") + output("42"),
        "failed",
        3,
        "n is not defined",
    ),
    "in a function.md": (
        directive("run") + fence("sh", "f() { false; echo 42; }", "f") + output("42"),
        "failed",
        3,
        "status 1",
    ),
    "missing package.md": (
        python("import no_such_package") + output("1"),
        "error",
        2,
        "install that",
    ),
    "blank.md": (python("print(____)") + output("42"), "error", 2, "sketch"),
    "header.md": (python("if a < b:") + PYTHON + output("42"), "error", 2, "sketch"),
    "any names.md": (python("one.update(other)") + PYTHON + output("42"), "error", 2, "sketch"),
    "typo.md": (python("print(oops)") + PYTHON + output("42"), "failed", 2, "NameError"),
    "hidden error.md": (
        python("open('gone')") + output("42") + "Or you get:\n\n" + fence("error", "OSError: no"),
        "failed",
        2,
        "FileNotFoundError",
    ),
    "endless.md": (python("while 1: print(42)") + output("41", "..."), "failed", 1, "flooded"),
    "constant.md": (
        fence("js", "const a = 1") + fence("js", "a = 2") + output("2"),
        "failed",
        6,
        "constant",
    ),
    "goal.md": (PYTHON + output("42", "43", "44"), "failed", 9, "goal of an exercise"),
    "editor.md": (PYTHON + output("41", "", "Process finished"), "failed", 8, "an editor's"),
    "find the bug.md": (PYTHON + "Find the bug.\n\n" + output("41"), "failed", 9, "ask the reader"),
    "argv.md": (
        python("import sys", "print(len(sys.argv))") + output("2"),
        "failed",
        9,
        "command line",
    ),
    "carries on.md": (
        python("try: print(open('gone').read())", "except OSError: print(0)") + output("41"),
        "failed",
        9,
        "without a file",
    ),
    "above.md": (python("# Output: 41", "print(6 * 7)"), "error", 2, "differs"),
    "points down.md": (
        fence("js", "let n = 6", "// 👇 41", "console.log(n * 7)"),
        "error",
        3,
        "differs",
    ),
    "logs.md": (python("print('a')", "print('b')", "# Logs:", "# b", "# a"), "error", 4, "differs"),
    "foretold.md": (
        python("1 / 0  # throws an error") + PYTHON + output("42"),
        "error",
        2,
        "name it",
    ),
    "thrown.md": (
        fence("js", "throw 1 // an exception") + JS + output("42"),
        "error",
        1,
        "name it",
    ),
    "other name.md": (python("print('y = 4')  # Output: x = 4"), "failed", 2, "differs"),
    "reads later.md": (
        fence("ruby", ">> def ask = puts(gets)", "=> :tell"),
        "failed",
        3,
        "differs",
    ),
    "no command.md": (PYTHON + fence("sh", "./sum.py:1:1: bad"), "error", 5, "differs"),
    "research.md": (
        PYTHON + '<div class="research-output">\n\nno\n\n</div>\n',
        "error",
        5,
        "differs",
    ),
    "angle.mdx": (
        '<CodeBlock language="python" title="a > b">{`print(42)  # => 41`}</CodeBlock>\n',
        "failed",
        1,
        "differs",
    ),
    "half a form.md": (
        python("except E:", "    pass") + PYTHON + output("42"),
        "error",
        2,
        "sketch",
    ),
    "either way.md": (fence("js", "let a", "let a") + JS + output("42"), "error", 3, "sketch"),
    "and so on.md": (python("while 1: print(42)") + output("42", "(more)"), "error", 1, "of dots"),
    "call.md": (python("def f(): print('Hello, Ada')", "f()  # Hello, Bob"), "error", 3, "differs"),
    "assigned.md": (python("n = 6 * 7  # 41"), "error", 2, "differs"),
    "other verb.md": (python("print(6 * 7)  # affiche 41"), "error", 2, "differs"),
    "wide colon.md": (python("print(6 * 7)  # 输出\uff1a41"), "error", 2, "differs"),
    "capitals.md": (python("print('abc'.upper())  # prints abc"), "error", 2, "differs"),
    "truth.md": (python("print(3 > 5)") + "**Answer:** True\n", "error", 5, "differs"),
    "syntax.md": (python("list.clear()") + PYTHON + output("42"), "error", 2, "sketch"),
    "empty prompt.md": (fence("pycon", ">>> # as before", "41"), "error", 3, "has no code"),
    "error of the prose.md": (
        PYTHON + output("42") + "But `6 / 0` fails:\n\n" + fence("error", "ZeroDivisionError"),
        "error",
        13,
        "no owner",
    ),
    "closed at once.md": (
        PYTHON + "Output\n\n{% highlight text %}\n41{% endhighlight %}\n",
        "failed",
        7,
        "among the site's tags",
    ),
    "vitepress include.md": (PYTHON + output("<!--@include: ./answer.txt-->"), "failed", 7, "file"),
    "highlighted.md": (
        PYTHON + output("<!-- highlight-next-line -->", "41"),
        "failed",
        7,
        "markup",
    ),
    "component output.mdx": (
        PYTHON + '<CodeBlock title="Output">{`41`}</CodeBlock>\n',
        "failed",
        5,
        "among the site's tags",
    ),
    "code for an output.md": (PYTHON + fence("python output", "print(41)"), "failed", 5, "as code"),
    "more page.md": ("<!--@include: ./part.inc-->\n", "error", 1, "part.inc are not checked"),
    "sketch.md": (fence("js", "array.pop()") + JS + fence("", "42"), "error", 2, "sketch"),
    "exercise.md": (f"{PYTHON}## Exercise\n\n{output('1 4 9')}", "error", 9, "a heading stands"),
    "other task.md": (
        f"{PYTHON}Now print squares.\n\n{output('one, four')}",
        "failed",
        10,
        "something else",
    ),
    "stub.md": (python("def f(): pass") + output("1"), "failed", 8, "never emptied"),
    "varies.md": (
        python("import os", "print(os.urandom(9).hex())") + output("1"),
        "failed",
        9,
        "varies",
    ),
    "coin.md": (
        python("import random", "print(random.random() < 9)") + output("False"),
        "failed",
        9,
        "no seed",
    ),
    "date.md": (
        python("import time", "print(time.gmtime().tm_year)") + output("1999"),
        "failed",
        9,
        "today's date",
    ),
    "folder.md": (
        fence("js", "console.log(process.cwd())") + output("/home/you"),
        "failed",
        8,
        "scratch",
    ),
    "wants input.md": (
        python("import sys", "print(len(sys.stdin.read()))") + output("6"),
        "error",
        8,
        "asks for input",
    ),
    "needs input.md": (
        python("import sys", "n = len(sys.stdin.read())") + python("print(n)") + output("6"),
        "failed",
        13,
        "asked for input",
    ),
    "markup.md": (PYTHON + output("{{ site.answer }}"), "failed", 8, "markup"),
    "included.md": (PYTHON + output("{{#include answer.txt}}"), "failed", 7, "another file"),
    "lost include.md": (
        python("{{#include gone.py}}") + output("42"),
        "error",
        1,
        "no file gone.py",
    ),
    "unseen include.md": (
        PYTHON + '--8<-- "more.md"\n\n' + output("1"),
        "error",
        9,
        "stands between",
    ),
    "escapes.md": (python(r"print('\x1b[2J42')") + output("41"), "failed", 8, "escape"),
    "remark.md": (PYTHON + output("41  # six sevens"), "failed", 8, "drop a remark"),
    "other version.md": (
        "Output (Python 2):\n\n" + fence("pycon", ">>> 1 / 2", "0"),
        "failed",
        5,
        "another version",
    ),
    "rich.ipynb": (
        notebook(("6 * 7", value("41", **{"text/html": "41"})), indent=None),
        "failed",
        1,
        "run the notebook",
    ),
    "lacks an output.ipynb": (
        notebook(("print(1)\n2", stream("1")), indent=None),
        "failed",
        1,
        "does not show",
    ),
    "broken.ipynb": ('{"cells": [\n}', "error", 2, "not valid JSON"),
    "old.ipynb": ('{"worksheets": []}', "error", 1, "lacks 'cells'"),
}


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    needs("node", "python3", "bash", "ruby")
    folder = tmp_path_factory.mktemp("accounting")
    write(folder, {"answer.txt": "41\n", "part.inc": PYTHON + output("41")})
    return guard(folder, {name: page[0] for name, page in PAGES.items()}, "--update", status=2)


@pytest.mark.parametrize("name", PAGES)
def test_it_is_reported_at_its_line_and_left_alone(guarded, name):
    guarded[name].assert_fails(*PAGES[name][1:])
    assert not any("rewrites it" in failure.get("hint", "") for failure in guarded[name].failures)


def test_the_start_of_an_endless_output_is_verified(tmp_path):
    needs("python3")
    page = python("while 1: print(42)") + output("42", "42", "...")
    assert guard(tmp_path, {"page.md": page}, status=0)["page.md"].verified == 1


NO_RESULTS = {
    "command.md": fence("bash", "pip install trays"),
    "formula.md": "We get:\n\n" + fence("math", r"x = 6 \times 7"),
    "tree.md": fence("", "shop", "└── sums.py"),
    "listing.md": fence('text title="notes.txt"', "buy trays"),
    "settings.md": "# Settings\n\nWords.\n\n## Output\n\n" + fence("yaml", "format: csv"),
    "picture.md": "Output\n\n![A chart](chart.png)\n",
}


def test_commands_formulas_diagrams_and_listings_are_no_results(tmp_path):
    needs("python3")
    pages = {name: JS + output("42") + PYTHON + text for name, text in NO_RESULTS.items()}
    assert {page.verified for page in guard(tmp_path, pages, status=0).values()} == {1}


def test_one_run_shows_every_blocker_and_counts_what_follows(tmp_path):
    needs("python3")
    text = "".join(
        python(code) + output("42")
        for code in (
            "a = 1 / 0",
            "b = a",
            "print(b)",
            "import os; os._exit(3)",
            "print(6 * 7)",
            "[][0]",
        )
    )
    page = guard(tmp_path, {"a.md": text}, status=1)["a.md"]
    assert page.statuses == ["failed", "follows", "follows", "failed", "passed", "failed"]


@pytest.mark.parametrize("name", ["guide.adoc", "linked"])
def test_a_passing_page_does_not_turn_its_folder_green(tmp_path, name):
    needs("python3")
    write(tmp_path, {"docs/a.md": PYTHON + output("42"), "elsewhere/b.md": PYTHON + output("41")})
    target = "../elsewhere" if name == "linked" else "../elsewhere/b.md"
    (tmp_path / "docs" / name).symlink_to(target)
    assert f"ERROR docs/{name}:1" in lockstep("guard", "docs", cwd=tmp_path, status=2).stdout


def test_a_missing_ipython_is_one_error(tmp_path):
    needs("python3")
    course(tmp_path, "{languages: [{name: jupyter, run: [python3, -S, '{driver}']}]}")
    text = notebook(("1", value("1")), ("2", value("2")))
    page = guard(tmp_path, {"a.ipynb": text}, suite=tmp_path, status=2)["a.ipynb"]
    [error] = (result for result in page.results if result["status"] in ("error", "failed"))
    assert "needs IPython" in error["message"]


def test_a_course_sets_what_each_page_would_ask_for(tmp_path):
    needs("python3", "bash")
    settings = "version: 1\nguard: {alone: true, ellipsis: true, shell: true}\n"
    write(tmp_path, {"fixtures/suite.yaml": settings})
    text = python("print = None") + python("print(123456)") + output("1...6")
    text += fence("console", "$ echo a", "a")
    assert guard(tmp_path, {"a.md": text}, suite=tmp_path, status=0)["a.md"].verified == 2
