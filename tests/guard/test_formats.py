"""Each page passes, fails when 42 becomes 41, and is then restored byte for byte by --update."""

from textwrap import indent

import pytest

from guard.pages import JS, PYTHON, course, directive, fence, guard, output, tabs
from support import needs

PLAIN = PYTHON + output("42")
ANSWER = fence("", "42")
HTML_CODE = '<pre><code class="language-python">print(<b>6</b> * 7 &gt;&gt; 0)\n</code></pre>\n'


def jsx(*contents):
    items = "".join(f'<TabItem\n  value="{n}">\n{c}</TabItem>\n' for n, c in enumerate(contents))
    return f"<Tabs values={{[{{label: 'a > b'}}]}}>\n{indent(items, '    ')}</Tabs>\n\n"


def panels(group, panel):
    js = (
        '<pre class="language-js"><code><span>console.log(</span><br><span>6*7)</span></code></pre>'
    )
    python = f'<div class="highlight"><button>Copy</button>{HTML_CODE}</div>'
    tabbed = f"<div {group}><div {panel}>{js}</div><div {panel}>{python}</div></div>"
    return f"{tabbed}<p><strong>Output:</strong></p><pre><span></span><code>42\n</code></pre>"


PAGES = {
    "tildes.md": PLAIN.replace("```", "~~~~"),
    "info string.md": PLAIN.replace("```python", '```  Python title="sum.py" {1}'),
    "attributes.md": PLAIN.replace("```python", "``` { .py .numbered }"),
    "indented fences.md": indent(PLAIN, "  "),
    "list.md": "1. " + indent(PLAIN, "   ").lstrip(),
    "fence opens an item.md": f"{PYTHON}- ```output\n  42\n  ```\n",
    "quote in a list.md": "- a\n\n" + indent(PLAIN, "  > ", lambda line: True),
    "tight quote.md": indent(PLAIN, ">", lambda line: True),
    "note.md": '???+ tip "Try"\n' + indent(PLAIN, "\t"),
    "note as label.md": f'{PYTHON}!!! example "Output"\n\n{indent(ANSWER, "    ")}',
    "colon note.mdx": f":::tip[Sums]\n{PYTHON}Output\n{ANSWER.strip()}\n:::\n",
    "heading.md": f"{PYTHON}Some words.\n\n### OUTPUT ###\n\n{ANSWER}",
    "details.md": f"{PYTHON}<details>\n<summary>Output</summary>\n{ANSWER}</details>\n",
    "title.md": PYTHON + fence('text title="Output"', "42"),
    "own word.md": f"{PYTHON}*Résultat :*\n\n{ANSWER}",
    "near miss.md": f"{PYTHON}Expected output:\n\n{ANSWER}",
    "this prints.md": f"{PYTHON}This prints:\n\n{ANSWER}",
    "slip.md": f"{PYTHON}Ouptut\n\n{ANSWER}",
    "indented output.md": f"{PYTHON}Output\n\n    42",
    "pre in a quote.md": f"{PYTHON}> Output\n>\n> <pre>\n> 42\n> </pre>\n",
    "ünïcode & spaces.md": fence("python", "print('→ “€”', 6 * 7)") + output("→ “€” 42"),
    "bom crlf.md": "\ufeff" + PLAIN.replace("\n", "\r\n").rstrip(),
    "old mac.md": PLAIN.replace("\n", "\r"),
    "quoted directive.md": f"`{directive('nonsense').strip()}`\n\n{PLAIN}",
    "commented out.mdx": "{/*\n\n" + PYTHON + output("0") + "*/}\n\n" + PLAIN,
    "mdx directive.mdx": "{/* lockstep: skip broken */}\n" + fence("python", "(") + PLAIN,
    "output tab.md": tabs(PYTHON) + f'=== "Output"\n\n{indent(ANSWER, "    ")}',
    "two groups.md": tabs(fence("python", "print(1)")) + '===! "b"\n\n' + indent(PLAIN, "    "),
    "bare pre.html": f"{HTML_CODE}<h3>Output</h3><pre>42</pre>".replace("\n", "\r\n"),
    "line numbers.html": (
        '<div class="highlight-python"><pre><span class="linenos">1</span>print(6 * 7, "&amp;")'
        "</pre></div><p>Output<p><pre><code>42 &amp;\n</code></pre>"
    ),
}
TABBED = {
    "tabs.md": tabs(JS, fence("python", "six = 6") + fence("python", "print(six * 7)"))
    + output("42"),
    "nested tabs.md": tabs(tabs(JS), tabs(PYTHON)) + output("42"),
    "docusaurus.mdx": "import Tabs from '@theme/Tabs';\n\n" + jsx(JS, PYTHON) + output("42"),
    "docusaurus.md": jsx(JS, PYTHON) + output("42"),
    "mkdocs.html": panels('class="tabbed-content"', 'class="tabbed-block"'),
    "docusaurus.html": panels("", 'role="tabpanel" hidden'),
}
PAGES |= TABBED


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    needs("node", "python3")
    folder = course(tmp_path_factory.mktemp("formats"), "{output_words: [Résultat]}")
    stale = {name: text.replace("42", "41") for name, text in PAGES.items()}
    return (
        guard(folder, PAGES, suite=folder),
        guard(folder, stale, suite=folder, status=1),
        guard(folder, stale, "--update", suite=folder),
    )


def test_pages_pass(runs):
    assert {name: page.failures for name, page in runs[0].items() if page.failures} == {}
    for name in TABBED:
        checked = [r["group"] for r in runs[0][name].results if r["name"] == "output 1"]
        assert checked == ["javascript", "python"], name


def test_a_changed_output_fails_once_and_is_left_alone(runs):
    for name, page in runs[1].items():
        assert page.statuses.count("failed") == 1, name
        assert page.after == page.before


def test_update_restores_every_byte(runs):
    assert {name: page.after.decode() for name, page in runs[2].items()} == PAGES
    assert all("updated" in page.statuses and not page.failures for page in runs[2].values())
