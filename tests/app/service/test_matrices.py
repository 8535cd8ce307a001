"""Large matrices travel once, packed or by name, and every number comes out as it does in place."""

import base64
import copy
import json
import struct
from functools import reduce
from typing import get_type_hints

import numpy as np
import pytest

from backprop_lab.app.service import matrices
from backprop_lab.app.service.bodies import ExperimentBody
from backprop_lab.app.service.calls import CALLS
from backprop_lab.engine import Lab, edit
from backprop_lab.engine.data import dataset
from backprop_lab.engine.data.cache import Cache
from backprop_lab.engine.data.split import spread
from backprop_lab.engine.experiment import limits
from backprop_lab.engine.running import remembering

RANDOM = np.random.default_rng(0)
INPUTS = (RANDOM.normal(size=(90, 80)) * (RANDOM.random((90, 80)) < 0.3) + 0.0).tolist()
EXPERIMENT = {
    "data": {
        "inputs": INPUTS,
        "targets": [[n % 2] for n in range(90)],
        "test_share": 0.2,
        "standardize_inputs": True,
    },
    "network": {"layers": [{"size": 64}, {"size": 70}, {"size": 1}]},
    "training": {"optimizer": "adam", "batch_size": 2, "l2": 0.01, "shuffle": True},
}


def packed(rows):
    """Written from the manual, with none of the service's code."""
    cells = [cell for row in rows for cell in row]
    mask = sum(1 << n for n, cell in enumerate(cells) if cell).to_bytes(
        -(-len(cells) // 8), "little"
    )
    others = b"".join(struct.pack("<d", cell) for cell in cells if cell)
    texts = {"mask": base64.b64encode(mask).decode(), "others": base64.b64encode(others).decode()}
    return {"shape": [len(rows), len(rows[0])], "usual": 0, **texts}


def unpacked(form):
    height, width = form["shape"]
    mask = base64.b64decode(form["mask"])
    others = (x for (x,) in struct.iter_unpack("<d", base64.b64decode(form["others"])))
    cells = [
        next(others) if mask[n // 8] >> n % 8 & 1 else form["usual"] for n in range(height * width)
    ]
    return [cells[n * width : (n + 1) * width] for n in range(height)]


def put(document, path, value):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    reduce(lambda part, step: part[step], steps, document)[last] = value


def whole(reply, held):
    apart = reply.pop("matrices")
    held |= {name: unpacked(form) for name, form in apart["packed"].items()}
    for path, name in apart["places"].items():
        put(reply, path, held[name])
    return reply


def request(table, **options):
    experiment = copy.deepcopy(EXPERIMENT)
    experiment["data"]["inputs"] = []
    return {"experiment": experiment, "matrices": {"data.inputs": table}, "held": [], **options}


def name_of(client, rows):
    return client.post("/api/view", json=request(packed(rows))).json()["matrices"]["received"][
        "data.inputs"
    ]


@pytest.mark.parametrize(
    ("call", "options"),
    [
        ("step", {"count": 3}),
        ("step", {"count": 4}),
        ("epoch", {"count": 2}),
        ("edit", {"changes": {"data.test_share": 0.5, "network.layers.0.size": 65}}),
        ("edit", {"changes": {"data.inputs.3.4": 7}}),
        ("try", {"inputs": INPUTS[0]}),
    ],
)
def test_a_reply_is_the_same_however_its_matrices_travel(client, call, options):
    expected = client.post(f"/api/{call}", json={"experiment": EXPERIMENT, **options}).json()
    assert "matrices" not in expected
    name = name_of(client, INPUTS)
    for table in (packed(INPUTS), name):
        reply = client.post(f"/api/{call}", json=request(table, **options)).json()
        assert name not in reply["matrices"]["packed"]
        assert json.dumps(whole(reply, {name: INPUTS})) == json.dumps(expected)


@pytest.mark.parametrize("call", ["script", "shorten"])
def test_an_export_holds_the_rows_that_a_name_stands_for(client, call):
    expected = client.post(f"/api/{call}", json={"experiment": EXPERIMENT})
    assert client.post(f"/api/{call}", json=request(name_of(client, INPUTS))).text == expected.text


@pytest.mark.parametrize(
    ("call", "options"),
    [
        ("step", {}),
        ("reset", {}),
        ("script", {}),
        ("shorten", {}),
        ("weight", {"weight": {"layer": 0, "to": 1, "from": 2}}),
        ("edit", {"changes": {"network.layers.0.size": 65}}),
        ("edit", {"changes": {"weights.0.1.2": 3, "network.layers.0.weights.1.2": 4}}),
    ],
)
def test_weights_that_come_apart_work_like_those_in_place(client, call, options):
    lab = Lab(EXPERIMENT)
    lab.step(3)
    body = {"experiment": lab.experiment.model_dump(exclude_none=True), **options}
    expected = client.post(f"/api/{call}", json=body)
    state, layer = body["experiment"]["state"], body["experiment"]["network"]["layers"][0]
    apart = {
        "network.layers.0.weights": layer["weights"],
        "state.weights.0": state["weights"][0],
        "state.memory.squares.0": state["memory"]["squares"][0],
    }
    for path in apart:
        put(body["experiment"], path, [])
    body["matrices"] = {path: packed(rows) for path, rows in apart.items()}
    reply = client.post(f"/api/{call}", json=body)
    assert (reply.status_code, reply.text) == (200, expected.text)


def test_a_forgotten_name_is_refused_with_its_own_code(client, monkeypatch):
    name = name_of(client, INPUTS)
    monkeypatch.setattr(matrices, "TABLES", Cache(2**20))
    reply = client.post("/api/step", json=request(name))
    assert reply.status_code == 409
    assert (reply.json()["code"], reply.json()["field"]) == ("not_kept", "data.inputs")
    assert name_of(client, INPUTS) == name
    assert client.post("/api/step", json=request(name)).status_code == 200


def test_a_name_depends_on_every_number_and_the_caller_cannot_choose_it(client):
    name, other = name_of(client, INPUTS), [*INPUTS[:-1], [*INPUTS[-1][:-1], 1e-300]]
    assert name_of(client, other) != name
    assert client.post("/api/view", json=request(packed(other) | {"name": name})).status_code == 422


def test_a_step_on_a_named_table_does_not_prepare_it_again(client, monkeypatch):
    name = name_of(client, INPUTS)
    monkeypatch.setattr(dataset, "_prepare", None)
    assert client.post("/api/step", json=request(name)).status_code == 200


def test_a_large_preset_is_prepared_once_and_reads_like_lists():
    data = {"preset": "circle", "count": limits.ROWS, "features": ["product"]}
    labs = [Lab({"data": data, "network": {"layers": [{"size": n}, {"size": 1}]}}) for n in (2, 3)]
    assert labs[0].dataset is labs[1].dataset
    rows = edit(labs[0].experiment, {"data.test_share": 0.5}).data.inputs
    assert rows[-1] == labs[0].dataset.raw_inputs[-1].tolist()
    assert len(json.loads(labs[0].experiment.model_dump_json())["data"]["inputs"]) == limits.ROWS


@pytest.mark.parametrize(
    ("path", "damage", "status"),
    [
        ("data.inputs", {"mask": "AAAA"}, 422),
        ("data.inputs", {"others": "?"}, 422),
        ("data.inputs", {"others": ""}, 422),
        ("data.inputs", packed([[float("nan")]]), 422),
        ("data.inputs", {"shape": [limits.CELLS, 10**9]}, 413),
        ("data.targets", {}, 422),
        ("data.features", {}, 422),
        ("state.weights.0", {}, 422),
        ("network.layers.x.weights", {}, 422),
    ],
)
def test_a_damaged_or_misplaced_matrix_is_refused(client, path, damage, status):
    body = request("") | {"matrices": {path: packed(INPUTS) | damage}}
    assert client.post("/api/step", json=body).status_code == status


def test_glimpses_are_states_that_steps_reach_too(client):
    options = {"count": 10**6, "frame_ms": 1, "budget_ms": 200, "glimpses": True}
    reply = client.post("/api/epoch", json={"experiment": EXPERIMENT, **options}).json()
    states = [reply["glimpses"][0], reply["experiment"]["state"]]
    for state in states:
        lab = Lab(EXPERIMENT)
        lab.step(state["epoch"] * 72 + state["pattern"])
        assert lab.experiment.state.model_dump() == state


def test_sketches_are_the_weights_that_steps_reach_to_one_part_in_254(client):
    options = {"count": 10**6, "frame_ms": 1, "budget_ms": 200, "sketches": True}
    reply = client.post("/api/epoch", json={"experiment": EXPERIMENT, **options}).json()
    sketch, lab = reply["sketches"][0], Lab(EXPERIMENT)
    lab.step(sketch["epoch"] * 72 + sketch["pattern"])
    shades = np.frombuffer(base64.b64decode(sketch["weights"]), np.int8).reshape(64, 80)
    exact = 127 * lab.weights[0] / abs(lab.weights[0]).max(axis=1, keepdims=True)
    assert abs(shades - exact).max() <= 0.5 + 1e-9


def test_an_excerpt_has_the_units_that_were_asked_for_and_no_other_number_is_changed(client):
    expected = client.post("/api/step", json={"experiment": EXPERIMENT, "count": 4}).json()
    body = request(packed(INPUTS), count=4, excerpt=[[0, 41], [0, 64], [3, 0]])
    reply = client.post("/api/step", json=body).json()
    excerpts = reply["matrices"]["excerpts"]
    assert {"trace.layers.0.products", "trace.layers.1.update.memory.squares"} <= set(excerpts)
    for path, cells in excerpts.items():
        part = np.array(unpacked(cells | {"usual": np.nan}))
        full = reduce(
            lambda x, key: x[int(key) if key.isdigit() else key], path.split("."), expected
        )
        given = ~np.isnan(part)
        assert (given[41] if path.startswith("trace.layers.0") else given[:, 41]).all()
        assert given.mean() < 0.2
        assert (part == full)[given].all()
        put(reply, path, full)
    assert whole(reply, {name_of(client, INPUTS): INPUTS}) == expected


def test_the_same_weights_are_measured_once_and_other_settings_again(monkeypatch):
    layers = [{"size": 8, "activation": "tanh"}, {"size": 1}]
    data = {"preset": "circle", "count": limits.ROWS}
    lab = Lab({"data": data, "network": {"layers": layers}, "training": {"batch_size": 3}})
    start = lab.metrics
    lab.step(2)
    with monkeypatch.context() as patch:
        patch.setattr(remembering, "measure", None)
        assert Lab(lab.experiment, dataset=lab.dataset).metrics == start
    for changes in (
        {"training.loss": "cross_entropy"},
        {"network.layers.0.slope": 2},
        {"biases.1.0": 2},
    ):
        other = Lab(edit(lab.experiment, changes), dataset=lab.dataset)
        assert other.metrics.error == pytest.approx(other.errors(range(limits.ROWS)).mean())
        assert other.metrics != start
        rows = other.dataset.training_rows[:30_000]
        for each in (lab, other, other):
            assert (each.outputs(rows) == each.forward(each.dataset.inputs[rows])[-1]).all()


def test_every_request_about_an_experiment_can_name_its_matrices():
    for call in CALLS:
        body = get_type_hints(call.function).get("body")
        if body and getattr(body.model_fields.get("experiment"), "is_required", bool)():
            assert issubclass(body, ExperimentBody), call.path


def test_the_cache_drops_what_was_used_longest_ago():
    cache = Cache(10)
    for key in "abc":
        cache.keep(key, key.upper(), 3)
    cache.get("a")
    assert cache.keep("c", "a second copy", 3) == "C"
    cache.keep("d", "D", 4)
    assert [cache.get(key) for key in "abcd"] == ["A", None, "C", "D"]
    assert cache.bytes == 10


def test_a_step_measures_a_sample_only_where_nothing_quotes_the_metrics(client, monkeypatch):
    monkeypatch.setattr("backprop_lab.engine.lab._ESTIMATING_NS", 10.5 * Lab(EXPERIMENT).row_ns)

    def replies(count, changes):
        body = {"experiment": edit(EXPERIMENT, changes).model_dump(exclude_none=True)}
        return [
            client.post("/api/step", json={**body, "count": count, "views": views}).json()
            for views in ({"metrics": False}, {})
        ]

    rough, usual = replies(1, {})
    assert (rough["experiment"], rough["trace"]) == (usual["experiment"], usual["trace"])
    assert "sampled_rows" not in usual["metrics"]
    assert rough["metrics"]["sampled_rows"] == rough["test_metrics"]["sampled_rows"] == 10
    lab = Lab(rough["experiment"])
    errors = lab.errors(spread(lab.dataset.training_rows, 10))
    assert rough["metrics"]["error"] == pytest.approx(errors.mean())

    at_the_end = replies(72, {"training.rate": 0.001})
    assert not at_the_end[0]["notes"]
    noted = replies(2, {"network.layers.2.activation": "step"})
    assert noted[0]["notes"]
    for rough, usual in (at_the_end, noted):
        assert rough == usual
