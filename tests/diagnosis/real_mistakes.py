"""Mistakes made for real, as edits to copies of the bundled ports."""

JS, JS_NUMERICS = "accuracy-lies.mjs", "numerics.mjs"
PY, PY_NUMERICS = "accuracy_lies.py", "numerics.py"
JAVA = "Numerics.java"

SIGNED = (JS_NUMERICS, "1013904223) % 4294967296", "1013904223) | 0")
FORWARD = (JS, "let i = payments - 1; i >= 1; i--", "let i = 1; i < payments; i++")
STRICT = (JS, "x) >= threshold", "x) > threshold")
LAST_WINS = (JS, "costs[i] < costs[best]", "costs[i] <= costs[best]")
EXTRA_EPOCH = (JS, "let epoch = 1; epoch <=", "let epoch = 0; epoch <=")
RATE_LAST = [
    (JS, f"(rate * {g}) / rows.length", f"rate * ({g} / rows.length)") for g in ("gw", "gb")
]
BY_LARGEST = (JS_NUMERICS, "this.state / 4294967296", "this.state / 4294967295")
COMMA = (JS_NUMERICS, "x.toFixed(digits)", 'x.toFixed(digits).replace(".", ",")')
# What Math.exp gives in Node 20, spelt out because a later engine may give other bits.
NODE_EXP = (JS_NUMERICS, "  const size =", "  if (x === 1) return Math.E;\n  const size =")
PYTHON_EXP = (PY_NUMERICS, "    size = abs(x)\n", "    return math.exp(x)\n    size = abs(x)\n")
C_EXP = ("numerics.c", "    int k = power_of_two(x);", "    return exp(x);\n    int k = 0;")
JAVA_FORMAT = (
    JAVA,
    "int digits) {",
    'int digits) {\nif (digits >= 0) return String.format("%." + digits + "f", x);',
)
GERMAN = ("port.yaml", "run: [java", "env: {LC_ALL: de_DE.UTF-8}\nrun: [java")
ASCII = ("port.yaml", "run: [java", "env: {LC_ALL: C}\nrun: [java")

# id: (language, the causes that must be named, edits)
MISTAKES = {
    "signed": ("js", {"signed-state"}, [SIGNED]),
    "largest": ("js", {"divide-by-largest-state"}, [BY_LARGEST]),
    "before-step": (
        "js",
        {"state-before-step"},
        [
            (JS_NUMERICS, "  draw() {", "  draw() {\n    const before = this.state;"),
            (JS_NUMERICS, "return this.state /", "return before /"),
        ],
    ),
    "fresh-generator": (
        "js",
        {"fresh-generator-for-shuffle"},
        [
            (
                JS,
                "makeMonth(generator, payments);",
                "makeMonth(new Generator(generator.state), payments);",
            )
        ],
    ),
    "forward": ("js", {"forward-shuffle"}, [FORWARD]),
    "u-times-i": ("js", {"shuffle-excludes-own-place"}, [(JS, "draw() * (i + 1)", "draw() * i")]),
    "rounded": (
        "js",
        {"rounded-index"},
        [(JS, "Math.floor(generator.draw() * (i + 1))", "Math.round(generator.draw() * i)")],
    ),
    "split": (
        "js",
        {"split-off-by-one"},
        [(JS, "rows.slice(trainSize)", "rows.slice(trainSize + 1)")],
    ),
    "strict": ("js", {"other-comparison"}, [STRICT]),
    "last-wins": ("js", {"last-wins-tie"}, [LAST_WINS]),
    "extra-epoch": ("js", {"one-epoch-more"}, [EXTRA_EPOCH]),
    "rate-last": ("js", {"divides-before-rate"}, RATE_LAST),
    "fround": (
        "js",
        {"float32"},
        [
            (
                JS,
                "history.push({ w, b });",
                "w = Math.fround(w); b = Math.fround(b); history.push({ w, b });",
            )
        ],
    ),
    "sigmoid": (
        "js",
        {"other-sigmoid"},
        [(JS, "1 / (1 + exp(-(w * x + b)))", "exp(w * x + b) / (1 + exp(w * x + b))")],
    ),
    "node-exp": ("js", {"inexact-exp"}, [NODE_EXP]),
    "python-exp": ("python", {"platform-exp"}, [PYTHON_EXP]),
    "python-fsum": (
        "python",
        {"compensated-sum"},
        [
            (PY, "gw = gb = 0.0", "gw, gb = [], []"),
            (PY, "gw += error * x", "gw.append(error * x)"),
            (PY, "gb += error", "gb.append(error)"),
            (PY, "rate * gw", "rate * math.fsum(gw)"),
            (PY, "rate * gb", "rate * math.fsum(gb)"),
        ],
    ),
    "python-swapped": (
        "python",
        {"fp-fn-swapped"},
        [(PY, "fp=pairs[0, 1], fn=pairs[1, 0]", "fp=pairs[1, 0], fn=pairs[0, 1]")],
    ),
    "c-fused": (
        "c",
        {"fused-multiply-add"},
        [("port.yaml", "-ffp-contract=off, ", "-ffp-contract=fast, -march=native, ")],
    ),
    "clang-fused": (
        "c",
        {"fused-multiply-add"},
        [("port.yaml", "-ffp-contract=off, ", "-march=native, "), ("port.yaml", "[gcc", "[clang")],
    ),
    "c-exp": ("c", {"platform-exp"}, [C_EXP]),
    "c-printf": (
        "c",
        {"half-even-rounding", "nan-spelling", "signed-zero"},
        [
            (
                "numerics.c",
                "int digits) {",
                'int digits) {\n    return formatted("%.*f", digits, isnan(x) ? NAN : x);',
            )
        ],
    ),
    "go-exp": (
        "go",
        {"inexact-exp"},
        [
            (
                "numerics.go",
                "func exp(x float64) float64 {",
                "func exp(x float64) float64 {\nif x < 700 { return math.Exp(x) }",
            )
        ],
    ),
    "go-fused": (
        "go",
        {"fused-multiply-add"},
        [
            ("accuracy_lies.go", "float64(e * row.x)", "e * row.x"),
            ("port.yaml", "env:\n", "env:\n  GOAMD64: v3\n"),
        ],
    ),
    "go-integers": (
        "go",
        {"integer-division"},
        [
            (
                "numerics.go",
                "return 100 * float64(part) / float64(whole)",
                "if whole == 0 { return math.NaN() }\nreturn float64(100 * part / whole)",
            )
        ],
    ),
    "go-hundred": (
        "go",
        {"divides-before-100"},
        [
            (
                "numerics.go",
                "100 * float64(part) / float64(whole)",
                "100 * (float64(part) / float64(whole))",
            )
        ],
    ),
    "java-format": ("java", {"shortest-decimal-rounding", "signed-zero"}, [JAVA_FORMAT, ASCII]),
    "java-locale": (
        "java",
        {"shortest-decimal-rounding", "signed-zero", "decimal-comma"},
        [JAVA_FORMAT, GERMAN],
    ),
    "java-encoding": (
        "java",
        {"mangled-text"},
        [("Main.java", "new PrintStream(System.out, true, UTF_8)", "System.out"), ASCII],
    ),
    "ruby-format": (
        "ruby",
        {"near-tie-to-even"},
        [
            (
                "numerics.rb",
                "    text = (x.abs",
                '    return format("%.#{digits}f", x) unless x.zero?\n    text = (x.abs',
            )
        ],
    ),
    "little-endian": ("js", {"reversed-bytes"}, [("protocol.mjs", "DoubleBE", "DoubleLE")]),
    "two-apart": ("js", {"other-comparison", "last-wins-tie"}, [STRICT, LAST_WINS]),
    "two-in-line": ("js", {"divide-by-largest-state", "forward-shuffle"}, [BY_LARGEST, FORWARD]),
    "two-in-a-stage": ("js", {"one-epoch-more", "divides-before-rate"}, [EXTRA_EPOCH, *RATE_LAST]),
    "one-behind-an-exp": (
        "js",
        {"inexact-exp", "one-epoch-more"},
        [NODE_EXP, EXTRA_EPOCH],
    ),
}

FURTHER, TABLE, OPERATIONS = "further-tasks.mjs", "error-table.mjs", "lesson-operations.mjs"
ASCENT = (JS, "b -= (rate", "b += (rate")
PRECISION = (JS, "(100 * tp) / (tp + fp)", "(100 * tp) / (tp + tn)")
SQUARE_ROOT = (JS, "gw += error * x;", "gw += error * Math.sqrt(x + 1);")

# Edits of the JavaScript port that no written mistake describes.
# id: (the one stage that must fail, what its cause must say, edit)
SLIPS = {
    "increment": (
        "generator",
        "`1013904233` for `1013904223`",
        (JS_NUMERICS, "1013904223", "1013904233"),
    ),
    "multiplier": ("generator", "`1664252` for `1664525`", (JS_NUMERICS, "1664525", "1664252")),
    "coefficient": (
        "exp",
        "had `6.613765321437934e-05` for",
        (JS_NUMERICS, "6.613756321437934e-5", "6.613765321437934e-5"),
    ),
    "extra-digit": (
        "fixed",
        "`digits + 1` for `digits`",
        (JS_NUMERICS, "toFixed(digits)", "toFixed(digits + 1)"),
    ),
    "fraud-ratio": ("month", "`8` for `9`", (JS, "3 + 9 *", "3 + 8 *")),
    "one-draw": (
        "month",
        "did not call it again",
        (JS, "generator.draw() + generator.draw()", "2 * generator.draw()"),
    ),
    "one-for-tiny": ("exp", "had `1` for `1 + x`", (JS_NUMERICS, "return 1 + x", "return 1")),
    "built-in-threshold": ("sweep", "0.5", (JS, "x) >= threshold", "x) >= 0.5")),
    "seed-or-default": (
        "generator",
        "`seed` were 319 whenever it is 0",
        (JS_NUMERICS, "state = seed;", "state = seed || 319;"),
    ),
    "early-overflow": (
        "exp",
        "the fraction of `OVERFLOW`",
        (JS_NUMERICS, "709.782712893384", "709"),
    ),
    "stops-early": ("shuffle", "`1` for `0`", (JS, "i >= 1; i--", "i >= 2; i--")),
    "order-from-1": (
        "shuffle",
        "`range(1, size + 1)` for `range(size)`",
        (OPERATIONS, '"payments")).order);', '"payments")).order.map((i) => i + 1));'),
    ),
    "precision": ("metrics", "`self.tn` for `self.fp`", PRECISION),
    "recall": (
        "metrics",
        "`self.tn` for `self.fn`",
        (JS, "(100 * tp) / (tp + fn)", "(100 * tp) / (tp + tn)"),
    ),
    "bracket": (
        "probability",
        "`model.w * x - model.b` for",
        (JS, "exp(-(w * x + b))", "exp(-w * x + b)"),
    ),
    "ascent": ("training", "`-1.0` for `1.0`", ASCENT),
    "b-lacks-rate": ("training", "`1` for `rate`", (JS, "(rate * gb)", "gb")),
    "b-after-w": (
        "training",
        "b-uses-new-w",
        (
            JS,
            "    b -= (rate",
            "gb = rows.reduce((sum, { x, y }) => sum + (probability(w, b, x) - y), 0);b -= (rate",
        ),
    ),
    "dearest": (
        "cost",
        "`costs[i] > lowest` for `costs[i] < lowest`",
        (JS, "costs[i] < costs[best]", "costs[i] > costs[best]"),
    ),
    "wording": ("lines", "`permitted` for `allowed`", (JS, "honest allowed", "honest permitted")),
    "smallest-of-a-tie": (
        "cost",
        "tie-by-threshold",
        (
            JS,
            "costs[i] < costs[best]",
            "(costs[i] - costs[best] || results[i].threshold - results[best].threshold) < 0",
        ),
    ),
    "sum-with-no-brackets": (
        "metrics",
        "100 * self.tp + self.tn",
        (JS, "100 * (tp + tn)", "100 * tp + tn"),
    ),
    "slice-from-the-end": (
        "split",
        "a count of 0 gives everything",
        (JS, "test: rows.slice(trainSize)", "test: rows.slice(-(payments - trainSize))"),
    ),
    "in-on-a-set": ("memoriser", "never found", (JS, "seen.has(x)", "x in seen")),
    "nearly-tied": (
        "curves",
        "nearly equal",
        (
            FURTHER,
            "ranked[i + 1]?.score === score",
            "Math.abs(ranked[i + 1]?.score - score) < 1e-12",
        ),
    ),
    "quota-to-even": (
        "stratified",
        "quota-half-to-even",
        (
            FURTHER,
            "Math.floor((2 * frauds * trainSize + payments) / (2 * payments))",
            "((q) => (q % 2 === 0.5 ? q - 0.5 : Math.round(q)))((frauds * trainSize) / payments)",
        ),
    ),
    "strict-on-the-test-part": (
        "validation",
        "had `p > threshold` for `p >= threshold`, but only where",
        (
            JS,
            "rows, threshold) {\n  return scoreRule",
            "rows, threshold, strict) {\nreturn scoreRule",
        ),
        (JS, "x) >= threshold", "x) > threshold || !strict && probability(w, b, x) === threshold"),
        (FURTHER, "(validationSize), cheapest)", "(validationSize), cheapest, true)"),
    ),
}

# Mistakes that nothing describes, though something fits their pinned cases or comes close.
# id: (the one stage that must fail, edit)
UNKNOWN = {
    "square-root": ("training", SQUARE_ROOT),
    "tolerant-threshold": ("sweep", (JS, "x) >= threshold", "x) >= threshold - 1e-9")),
    "fraud-kind": ("month", (JS, "kind < 0.85", "kind < 0.8501")),
}
