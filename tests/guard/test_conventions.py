"""Each page is right as written. With its last 42 made 41 it fails, and --update restores it."""

import json
from textwrap import indent

import pytest

from guard.pages import JS, PYTHON, course, directive, fence, guard, output, write
from support import needs

ANSWER = fence("text", "42")
FILES = {
    "code/sum.py": "unused = 1\n# ANCHOR: main\n# --8<-- [start:main]\n# #region main\n"
    "print(6 * 7)\n# #endregion main\n# --8<-- [end:main]\n# ANCHOR_END: main\nprint('more')\n",
    "code/whole.py": "print(6 * 7)\n",
    "prices/table.csv": "6,7\n",
}
SETTINGS = "{data: [prices], output_tags: [shown-text]}"


def notebook(*cells, indent=1):
    def cell(source, *outputs, tags=()):
        return {
            "cell_type": "code",
            "execution_count": 1,
            "metadata": {"tags": tags},
            "outputs": outputs,
            "source": source.splitlines(keepends=True),
        }

    made = [
        cell(*parts[:-1], tags=parts[-1]) if type(parts[-1]) is list else cell(*parts)
        for parts in cells
    ]
    return json.dumps({"cells": made, "metadata": {}, "nbformat": 4}, indent=indent) + "\n"


def stream(*lines):
    return {"output_type": "stream", "name": "stdout", "text": [f"{line}\n" for line in lines]}


def value(text, **richer):
    return {"output_type": "execute_result", "data": {"text/plain": [text], **richer}}


def error(name, message):
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": ["any"]}


SESSIONS = {
    "python.md": fence("python", "n = 6")
    + fence(
        "",
        "Python 3.12.1 (main)",
        ">>> def f():",
        "...     return n",
        "...",
        ">>> {'b', 'a'}",
        "{'a', 'b'}",
        "",
        "# A remark.",
        ">>> f(1)",
        "Traceback (most recent call last):",
        '  File "<stdin>", line 1, in <module>',
        "TypeError: f() takes 0 positional arguments but 1 was given",
        ">>> f()  # six",
        "6  # as promised",
        ">>> _ * 7",
        "42",
        ">>>",
    ),
    "no prompt.md": fence("ruby", ">> r = /^(  # six", "     6", "   )/x", "", ">> 6 * 7", "=> 42"),
    "as typed.md": fence(
        "pycon",
        ">>> @staticmethod",
        "def f():",
        "    return 6",
        ">>> def g():",
        ">>>     return 7",
        ">>> f() * g()",
        "42",
    ),
    "long string.md": fence("pycon", '>>> len("""six', "...", '... x""") * 7', "42"),
    "typed lines.md": fence(
        "ruby", ">> text = gets(';')", "six", "by;", '=> "six\\nby;"', ">> text.size * 6", "=> 42"
    ),
    "shell remark.md": fence("", ">> n = 6", "=> 6", "$ # and then", ">> n * 7", "=> 42"),
    "as a browser shows.md": fence(
        "js",
        "console.log(Array(8)) // [empty x 8]",
        "console.log('six'.match(/s/)) // ['s']",
        "console.log(6 * 7) // 42",
    ),
    "idle.md": fence("pycon", ">>> for n in (6, 7):", "    print(n * 6)", "", "36", "42"),
    "docstring.md": fence(
        "python", "def f():", '    """', "    >>> f()", "    42", '    """', "    return 6 * 7"
    ),
    "doctest options.md": fence(
        "pycon",
        ">>> 1 / 0  # doctest: +SKIP",
        "1",
        ">>> list(range(9))  # doctest: +ELLIPSIS",
        "[0, ..., 8]",
        ">>> print('a\\n\\nb')",
        "a",
        "<BLANKLINE>",
        "b",
        ">>> 6 * 7",
        "42",
    ),
    "typing.md": fence("pycon", ">>> n = int(input('Rows: '))", "Rows: 6", ">>> n * 7", "42"),
    "irb.md": fence(
        "",
        "irb(main):001:1* def f(n)",
        "irb(main):002:1*   n * 7",
        "irb(main):003:0> end",
        "=> :f",
        "irb(main):004:0> puts 'six' if '6' =~ /\\d/",
        "six",
        "=> nil",
        "irb(main):005:0> Integer('x')",
        '(irb):5:in `Integer\': invalid value for Integer(): "x" (ArgumentError)',
        "        from (irb):5:in `<main>'",
        "irb(main):006:0> f(6)",
        "=> 42",
    ),
    "irb matches.md": fence("ruby", ">> 'a6' =~ /\\d/", "=> 1", ">> $&.to_i * 7", "=> 42"),
    "node.md": fence(
        "js",
        "> const a = [6, 7]",
        "undefined",
        "> { a }",
        "{ a: [ 6, 7 ] }",
        "> b",
        "Uncaught ReferenceError: b is not defined",
        "> a[0] *",
        "... a[1]",
        "42",
    ),
    "r.md": fence("r", "six <- 6")
    + fence("", "> f <- function(n)", "+ n * 7", "> f(six)", "[1] 42"),
    "runs it.md": PYTHON + fence("console", "$ python3 sum.py", "42"),
    "runs the named.md": fence('python title="sum.py"', "print(6 * 7)")
    + fence('python title="other.py"', "print(1)")
    + fence("console", "me@desk:~$ python other.py", "1", "me@desk:~$ python sum.py", "42"),
    "builds it.md": fence("c", "#include <stdio.h>", 'int main() { printf("%d", 6 * 7); }')
    + fence("sh", "$ gcc sum.c -o sum", "$ ./sum", "42"),
    "asked.md": directive("run")
    + fence(
        "console",
        "$ n=6",
        "$ cat gone",
        "cat: gone: No such file or directory",
        "$ echo $((n * 7))",
        "42",
    ),
}
COMMENTS = {
    "arrow.md": fence(
        "js", "const a = [6, 7]; // => [6, 7]", "a.join('x') // => '6x7'", "6 * 7 // => 42"
    ),
    "working.md": fence(
        "python",
        "print(4 & 5)  # Output: 0b100 = 4",
        "print(16 % 3)  # 1 (16 leaves 1)",
        "print(0)  # 0 (false)",
        "'a'  # Output: => 'a'",
        "print([1, 2])  # 1, 2",
        "print(6 * 7)  # 42",
    ),
    "callback.md": fence(
        "js", "Promise.resolve(6)", "  .then((n) => {", "    console.log(n * 7)", "  })", "// => 42"
    ),
    "line breaks.md": fence("php", "echo 'a<br>', 6 * 7, '<br />';") + output("a", "42"),
    "no colon.md": fence("js", "console.log(6 * 7)", "// Output 42"),
    "under.md": fence(
        "js",
        "console.log({ a: [1], 'b c': 2 })",
        '// Expected output: {"a": [1], "b c": 2}',
        "[6].map((n) =>",
        "  n * 7)[0];",
        "// => 42",
    ),
    "several lines.md": fence(
        "python",
        "for n in (1, 2):",
        "    print(n)",
        "# Output:",
        "# 1",
        "# 2",
        "print(6 * 7)  # Output: 42",
    ),
    "explains.md": fence(
        "python", "print('# => 1')  # shows a comment", "x = 6  # 7", "print(x * 7)  # 42"
    ),
    "lined up.md": fence(
        "python", "print('a\\nb')", "# Output: a", "#         b", "print(6 * 7)  # 42"
    ),
    "in a function.md": fence("python", "def f():", "    print(6 * 7)  # 42")
    + fence("python", "f()"),
    "raises.md": fence("python", "int('x')  # ValueError") + fence("python", "6 * 7  # => 42"),
    "ruby.md": fence("ruby", "h = { a: 1 } #=> {a: 1}", "puts 'x' #=> x", "6 * 7 #=> 42"),
    "r comment.md": fence("r", "x <- c(6, 7)", "x", "#> [1] 6 7", "prod(x)", "#> [1] 42"),
    "later.md": fence("js", "Promise.resolve(6).then((n) => console.log(n * 7)); // 42"),
    "prints and gives.md": fence(
        "python",
        "def f():",
        "    print('busy')",
        "    return 6 * 7",
        "print(f() - 1)  # 41",
        "f()  # => 42",
    ),
    "browser.md": fence(
        "js",
        "console.log([1], 'a'.length); // Expected output: Array [1] 1",
        "console.log(1); // (1)",
        "console.log(2); // [!code ++]",
        "console.log(3); // prints 3",
        "console.log(6 * 7); // Expected output: 42",
    ),
    "lua.md": fence("lua", "print('a') --> a", "print(6 * 7) --> 42"),
    "php.md": fence("php", "echo 'a'; // a", "echo 6 * 7; // Output: 42"),
    "perl.md": fence("perl", "print 6 * 7; # 42"),
    "c.md": fence(
        "c",
        "#include <stdio.h>",
        "int main() {",
        '  if (1) puts("41"); // 41',
        '  printf("%d", 6 * 7); // 42',
        "}",
    ),
}
READING = {
    "last value.md": fence("js", "const n = 6;", "n * 7") + output("42"),
    "two blocks.md": fence("python", "print(1)") + PYTHON + output("1") + output("42"),
    "colours.md": fence("python", r"print('\x1b[1m', 6 * 7, '\x1b[0m ', sep='')") + output("42"),
    "address.md": fence("python", "print(object())", "print(6 * 7)")
    + output("<object object at 0x10a2b3c40>", "42"),
    "dots.md": fence("python", "for n in range(6 * 7 + 1): print(n)")
    + output("0", "⋮", "20", "...", "42"),
    "both streams.md": fence("js", "console.log(1); console.error('low'); console.log(6 * 7)")
    + output("1", "low", "42"),
    "error.md": fence("js", "console.log(1); null.a")
    + output("1", "TypeError: Cannot read properties of null (reading 'a')", "    at main.js:1")
    + JS
    + output("42"),
    "error block.md": fence("python", "print(6 * 7)", "[][0]")
    + fence("output", "42")
    + fence("error", "IndexError: list index out of range")
    + PYTHON
    + output("42"),
    "expected status.md": directive("run exit=1")
    + fence("python", "raise KeyError")
    + PYTHON
    + output("42"),
    "alone.md": fence("python", "print = None") + directive("alone") + PYTHON + output("42"),
    "php declares again.md": fence("php", "function f() { return 1; }")
    + fence("php", "function f() { return 6 * 7; }", "echo f();")
    + output("42"),
    "input.md": directive(r"stdin 6\n7")
    + fence(
        "js",
        "const [a, b] = require('fs').readFileSync(0, 'utf8').split('\\n');",
        "console.log(a * b)",
    )
    + output("42"),
    "typed twice.md": fence("python", "print(int(input('Rows? ')) * 2)")
    + "<shown-text>\n\nRows? **1**\n2\n\n</shown-text>\n\n<shown-text>\nRows? **2**\n4\n"
    "</shown-text>\n\n" + PYTHON + output("42"),
    "data.md": fence("python", "print(eval(open('prices/table.csv').read().replace(',', '*')))")
    + output("42"),
    "two files.md": fence('python title="tray.py"', "rows = 6")
    + fence('text title="size.txt"', "7")
    + fence("python", "import tray", "print(tray.rows * int(open('size.txt').read()))")
    + output("42"),
    "own output word.md": PYTHON + directive("output") + "Das ergibt:\n\n" + ANSWER,
    "prints a prompt.md": fence("python", "print('>>> 1')", "print(6 * 7)") + output(">>> 1", "42"),
}
DIALECTS = {
    "kramdown.md": "~~~\nprint(6 * 7)\n~~~\n{: .language-python}\n\n~~~\n42\n~~~\n{: .output}\n",
    "jekyll.md": "{% highlight python linenos %}\nprint(6 * 7)\n{% endhighlight %}\n\nOutput\n"
    "\n{% highlight text %}\n42\n{% endhighlight %}\n",
    "hugo.md": '{{< highlight python "linenos=table" >}}\nprint(6 * 7)\n{{< /highlight >}}\n\n'
    + output("42"),
    "hugo tabs.md": f'{{{{< tabs >}}}}\n{{{{% tab "A" %}}}}\n{JS}{{{{% /tab %}}}}\n'
    f'{{{{< tab header="B" lang="python" >}}}}\nprint(6 * 7)\n{{{{< /tab >}}}}\n'
    f"{{{{< /tabs >}}}}\n\n{output('42')}",
    "quarto.qmd": fence("{python}", "#| eval: false", "oops")
    + f"::: {{.panel-tabset}}\n\n## A\n\n{JS}## B\n\n{PYTHON}:::\n\n{output('42')}",
    "knitr.Rmd": fence("{r set-up, eval=FALSE}", "oops")
    + fence("{r}", "6 * 7")
    + fence("output", "[1] 42"),
    "myst.md": "````{tip}\n:class: dropdown\n\n"
    + fence("{code-cell} python", ":tags: [raises-exception]", "oops")
    + fence("{testcode}", "print(6 * 7)")
    + fence("{testoutput}", ":options: +ELLIPSIS", "", "42")
    + "````\n",
    "hugo in one line.md": "{{< highlight sh >}}ls{{< / highlight >}}\n\n"
    + "{{% highlight python %}}n = 6{{% /highlight %}}\n\n"
    + fence("python", "print(n * 7)")
    + output("42")
    + "{{< highlight sh >}}\nls\n{{< /highlight >}}\n",
    "docsy.md": '{{< tabpane langEqualsHeader=true >}}\n  {{< tab header="Python" >}}\n'
    f"    print(6 * 7)\n  {{{{< /tab >}}}}\n{{{{< /tabpane >}}}}\n\n{output('42')}",
    "docsy text.md": '{{< tabpane text=true >}}\n{{% tab header="English" lang="en" %}}\n'
    f"{PYTHON}{output('42')}{{{{% /tab %}}}}\n{{{{< /tabpane >}}}}\n",
    "jekyll raw.md": fence("python", "{% raw %}", "print(6 * 7)", "{% endraw %}") + output("42"),
    "kramdown before.md": '{: #sum class="language-python"}\n~~~\nprint(6 * 7)  # => 42\n~~~\n',
    "identifier.qmd": fence("{#lst-sum .python}", "print(6 * 7)") + output("42"),
    "component.mdx": '<CodeBlock language="python">{`print(6 * 7)`}</CodeBlock>\n\n' + output("42"),
    "mdx fence.mdx": f"````mdx-code-block\n{PYTHON}{output('42')}````\n",
    "titles.mdx": "<CodeGroup>\n\n"
    + fence("python Error handling", "print(6 * 7)")
    + fence("python Formatted output", "print(f'{6 * 7:d}')")
    + f"</CodeGroup>\n\n{output('42')}",
    "diff.md": fence("js", "console.log(5) // [!code --]", "console.log('a\\n' + 6 * 7)")
    + output("a // [!code focus]", "42"),
    "factorial.md": fence("python", "print('f (3)!')", "print(6 * 7)") + output("f (3)!", "42"),
    "annotation.md": fence("python", "print(6)  # 6 (1)!", "print(6 * 7)  # (2)!")
    + output("6", "42"),
    "focus.md": fence("js", "console.log(6 * 7) // [!code focus]", "// 42"),
    "new tabs.md": f"/// tab | A\n{fence('python', 'n = 6')}///\n\n/// tab | B\n    new: true\n"
    f"{fence('python', 'print(n * 7)')}{output('42')}///\n",
    "snippet list.md": fence("python", "--8<--", "; gone.py", "code/whole.py", "--8<--")
    + output("42"),
    "quarto include.qmd": fence("python", "{{< include code/whole.py >}}") + output("42"),
    "jekyll include.md": fence("python", "{% include_relative code/whole.py %}") + output("42"),
    "mintlify.mdx": PYTHON + fence("text Output theme={null}", "42"),
    "mdbook include.md": fence("python", "{{#include code/sum.py:main}}") + output("42"),
    "mdbook lines.md": fence("python", "{{#include code/sum.py:5:5}}") + output("42"),
    "snippet.md": fence("python", '--8<-- "code/sum.py:main"') + output("42"),
    "vitepress.md": "<<< @/code/sum.py#main\n\n" + output("42"),
    "literal include.rst": ".. literalinclude:: code/whole.py\n\nOutput::\n\n   42\n",
    "sphinx.rst": "Sums\n====\n\n.. lockstep: skip a sketch\n.. code:: python\n\n   oops\n\n"
    ".. note::\n\n"
    + indent(
        ">>> n = 6\n>>> n\n6\n\n.. testcode::\n\n   print(n * 7)\n\n.. testoutput::\n"
        "   :hide:\n\n   42\n",
        "   ",
    ),
    "class.html": '<pre class="language-python">print(6 * 7)</pre><pre class="output">42</pre>',
    "vitepress.html": '<div class="vp-code-group"><div class="tabs"><label>a</label>'
    '<label>b</label></div><div class="blocks">'
    '<div class="language-js"><span class="lang">js</span><pre>console.log(6 * 7)</pre></div>'
    '<div class="language-py"><span class="lang">py</span><pre>print(6 * 7)</pre></div></div>'
    "</div><p>Output</p><pre>42</pre>",
    "notebook.ipynb": notebook(
        ("%env TRAY=6\n!echo $TRAY", stream("env: TRAY=6", "6")),
        ("{'é': list(range(3))}", value("{'é': [0, 1, 2]}")),
        ("[][0]", error("IndexError", "list index out of range")),
        ("oops", value("1"), ["nbval-skip"]),
        ("# NBVAL_IGNORE_OUTPUT\nid(1)", value("1")),
        (
            "from IPython.display import Image\nImage(b'GIF89a', format='gif')",
            value("<a picture>", **{"image/gif": ""}),
        ),
        ("print(1)\nprint(6 * 7)", stream("1", "42")),
    ),
    "one line.ipynb": notebook(("6 * 7", value("42")), indent=None),
}
PAGES = SESSIONS | COMMENTS | READING | DIALECTS


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    needs("node", "python3", "ruby", "Rscript", "gcc", "lua5.4", "php", "perl")
    folder = course(tmp_path_factory.mktemp("conventions"), SETTINGS)
    write(folder, FILES)
    stale = {name: "41".join(text.rsplit("42", 1)) for name, text in PAGES.items()}
    return guard(folder, PAGES, suite=folder), guard(folder, stale, "--update", suite=folder)


@pytest.mark.parametrize("name", PAGES)
def test_the_page_is_verified_and_a_stale_copy_is_restored(runs, name):
    right, stale = (run[name] for run in runs)
    assert right.failures == []
    assert stale.failures == []
    assert stale.statuses.count("updated") == 1
    assert stale.after == right.before


@pytest.mark.parametrize(
    ("name", "count"),
    {
        "python.md": 4,
        "irb.md": 4,
        "node.md": 4,
        "explains.md": 1,
        "notebook.ipynb": 4,
        "typed twice.md": 3,
        "hugo tabs.md": 2,
        "quarto.qmd": 2,
        "vitepress.html": 2,
    }.items(),
)
def test_each_shown_result_is_one_result(runs, name, count):
    assert runs[0][name].verified == count
