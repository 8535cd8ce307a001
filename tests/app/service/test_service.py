"""The service, called without HTTP."""

import json
import subprocess
import sys
from typing import get_type_hints

import pytest

from backprop_lab.app.service.bodies import read_body
from backprop_lab.app.service.calls import CALLS
from backprop_lab.app.service.refusals import problem_of
from backprop_lab.engine import ExperimentError

XOR = {"data": {"preset": "xor"}, "network": {"layers": [{"size": 2}, {"size": 1}]}}


def post(path, body):
    function = next(call.function for call in CALLS if call.path == path)
    return function(read_body(get_type_hints(function)["body"], json.dumps(body).encode()))


def test_a_call_gives_what_its_route_gives(client):
    body = {"experiment": XOR, "count": 5}
    over_http = client.post("/api/epoch", json=body).json()
    assert post("/api/epoch", body).experiment.state.epoch == 5
    assert post("/api/epoch", body).metrics.error == over_http["metrics"]["error"]


def test_a_call_refuses_as_its_route_does(client):
    body = {"experiment": XOR | {"training": {"momentum": 2}}}
    with pytest.raises(ExperimentError) as refused:
        post("/api/step", body)
    assert problem_of(refused.value).model_dump() == client.post("/api/step", json=body).json()


def test_a_new_row_gets_one_answer_by_all_three_names(client):
    row = {"inputs": [0.25, 2]}
    tried = client.post("/api/try", json={"experiment": XOR, **row}).json()
    asked = {"experiment": XOR, "views": {"typed": row, "drawn": row}}
    views = client.post("/api/view", json=asked).json()["views"]
    assert tried.pop("trace")["layers"][-1]["outputs"] == tried["outputs"]
    assert tried == views["typed"] == views["drawn"]


def test_a_row_with_a_target_shows_the_update_of_a_batch_of_its_own(client):
    """In the middle of a batch, with standardised targets, against the delta rule by hand."""
    experiment = {
        "data": {"inputs": [[1], [2], [3], [4]], "targets": [[8], [12]] * 2},
        "network": {"layers": [{"size": 1, "activation": "linear", "weights": [[0.5]]}]},
        "training": {"rate": 0.1, "batch_size": 4},
    }
    experiment["data"]["standardize_targets"] = True
    experiment["network"]["layers"][0]["biases"] = [0]
    midway = client.post("/api/step", json={"experiment": experiment, "count": 2}).json()
    row = {"experiment": midway["experiment"], "inputs": [3], "targets": [14]}
    tried = client.post("/api/try", json={**row, "weight": {"layer": 0, "to": 0, "from": 0}}).json()
    miss = (14 - 10) / 2 - 0.5 * 3
    assert tried["trace"]["layers"][0]["weight_changes"] == [[pytest.approx(0.1 * miss * 3)]]
    assert tried["check"]["estimate"] == pytest.approx(-miss * 3)
    assert client.post("/api/try", json={**row, "targets": [1, 2]}).json()["field"] == "targets"


def test_only_lessons_and_exports_need_libraries_that_a_browser_lacks():
    program = """
import sys
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "orjson", "yaml", "markupsafe"]))
from backprop_lab.app.service.calls import CALLS
for call in CALLS:
    if not call.name.startswith(("lessons:", "export:")):
        print(call.function.__name__)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {"step", "import_data", "check"} <= set(done.stdout.split())
