import json
import re
import sys

import jsonschema
import pytest
import yaml

from lockstep.reports import render
from reports.samples import every_status, with_text_everywhere
from support import PORTS, ROOT, run

SCHEMAS = ROOT / "spec" / "schemas"
FIXTURES = ROOT / "fixtures"


class EditorLoader(yaml.CSafeLoader):
    """Editors follow YAML 1.2, where 1e-10 is a number as well."""


EditorLoader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[0-9.]+[eE][-+]?[0-9]+$"), list("-+0123456789")
)


def problems(name, document):
    schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text())
    return [
        error.message for error in jsonschema.Draft202012Validator(schema).iter_errors(document)
    ]


def test_the_schemas_are_current_and_valid(tmp_path):
    run(sys.executable, ROOT / "scripts" / "write_schemas.py", tmp_path, check=True)
    fresh, stored = ({p.name: p.read_text() for p in f.iterdir()} for f in (tmp_path, SCHEMAS))
    assert fresh == stored, "run `make schemas`"
    for text in fresh.values():
        jsonschema.Draft202012Validator.check_schema(json.loads(text))


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("suite", [FIXTURES / "suite.yaml"]),
        ("stage", [p for p in FIXTURES.glob("*/*.yaml") if ".pinned" not in p.name]),
        ("pinned", list(FIXTURES.glob("*/*.pinned.yaml"))),
        ("port", list(PORTS.glob("*/port.yaml"))),
    ],
)
def test_the_bundled_files_are_valid_in_an_editor(name, paths):
    assert paths
    for path in paths:
        assert not problems(name, yaml.load(path.read_bytes(), EditorLoader)), path


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("{version: 1, run: [sleep, 1, true], env: {THREADS: 1}, build: }", True),
        ("{version: 1, rnu: [node]}", False),
        ("{version: 1, run: node}", False),
        ("{version: 1, run: []}", False),
        ("{version: 1, run: [[node]]}", False),
        ("{version: 2}", False),
    ],
)
def test_an_editor_accepts_what_lockstep_does(text, valid):
    assert (not problems("port", yaml.load(text, EditorLoader))) == valid


@pytest.mark.parametrize(
    ("report", "status"), [(every_status(), 2), (with_text_everywhere("x"), 1)]
)
def test_the_json_report_fits_its_schema(report, status):
    document = json.loads(render(report, "json"))
    assert not problems("report", document)
    assert (document["version"], document["exit_status"]) == (1, status)
    assert document["counts"]["failed"] == 1
    document["subjects"][0]["results"][0]["status"] = "fine"
    assert problems("report", document)
