"""A built site's own Python, under Node."""

import base64
import json
import sysconfig
from pathlib import Path

import pytest

from backprop_lab.app.lessons.library import entries
from benchmarks.workloads import workloads
from tests.app.site.calls import calls, exercises, from_server, post, read, trainings
from tests.engine.native.test_large_products import wide
from tests.released.reading import assert_keeps
from tests.support.site import in_pyodide

pytestmark = pytest.mark.only_site

CHECKOUT = Path(__file__).parents[3]

ANSWER = """
import base64, json
from backprop_lab.app.site.answering import answer
asked = json.load(open("/work/asked.json"))
answers = [answer(name, body and base64.b64decode(body)) for name, body in asked]
with open("/work/answers.json", "w") as file:
    json.dump(answers, file)
"""

PYTEST = f"""
import os
os.chdir("/above/{CHECKOUT.name}")
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
sys.path += [".", "/tools"]
sys.dont_write_bytecode = True
import pytest
assert pytest.main([
    "-q", "--noconftest", "--capture=sys", "-o", "addopts=--import-mode=importlib",
    "-p", "no:cacheprovider", "-p", "no:faulthandler",
    "tests/engine/test_worked_examples.py",
    "tests/released/test_bits.py",
    "tests/released/test_exercises.py",
]) == 0
"""


@pytest.fixture
def both(site, client, tmp_path):
    """Gives each call's name, the site's answer and the server's."""

    def ask(asked):
        coded = [(name, body and base64.b64encode(body).decode()) for name, body in asked]
        (tmp_path / "asked.json").write_text(json.dumps(coded))
        run = in_pyodide(site, ANSWER, work=tmp_path)
        assert run.returncode == 0, run.stderr
        answers = json.loads((tmp_path / "answers.json").read_bytes())
        return [
            (name, read(*answer), from_server(client, name, body))
            for (name, body), answer in zip(asked, answers, strict=True)
        ]

    return ask


def test_the_published_examples_and_the_released_bits_and_exercises(site):
    run = in_pyodide(site, PYTEST, above=CHECKOUT.parent, tools=sysconfig.get_path("purelib"))
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_five_workloads_train_to_the_same_bits(both):
    asked = [post("epoch", experiment=each.experiment(), count=20) for each in workloads()]
    for _, (_, ours), (_, servers) in both(asked):
        assert ours["experiment"]["state"]["epoch"] == 20
        assert ours["experiment"] == servers["experiment"]


def test_wide_networks_train_to_the_same_bits(both):
    cases = [wide([70, 41, 19, 1], nonzero, batch) for nonzero in (1, 0.1) for batch in (1, 13)]
    for _, (_, ours), (_, servers) in both([post("epoch", experiment=x, count=3) for x in cases]):
        assert ours["experiment"]["state"]["epoch"] == 3
        assert ours["experiment"] == servers["experiment"]


def test_exercises_have_the_same_numbers(both):
    for _, (_, ours), (_, servers) in both(exercises()):
        assert ours.get("experiment") == servers.get("experiment")
        assert_keeps(ours, servers)


def test_calls_of_every_kind_get_the_servers_answers(both):
    tasks = [
        post("lesson-task", slug=entry.slug, slide=n, experiment=slide.experiment.model_dump())
        for entry in entries()
        if any(slide.fields.task for slide in entry.written.slides)
        for n, slide in enumerate(entry.lesson().slides)
        if slide.task and slide.experiment
    ]
    crowds = [
        post("lesson-crowd", slug="xor", slide=0, answers=[[1, 1, -0.5], [1e300, 0, 0]]),
        post("lesson-crowd", slug="momentum", slide=0, answers=[[0.5], [1e300]]),
    ]
    assert tasks
    # numpy's own sums, sines and logarithms may differ in the last digits.
    for name, ours, servers in both([*calls(), *trainings(), *tasks, *crowds]):
        assert_keeps(list(ours), list(servers), name)
