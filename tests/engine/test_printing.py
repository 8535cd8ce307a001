from backprop_lab.engine import Lab
from tests.support.samples import WORKED_EXAMPLE

WORKED = WORKED_EXAMPLE | {"title": "<script>alert(1)</script>"}


def test_a_lab_says_what_it_is_and_its_title_stays_text():
    lab = Lab(WORKED)
    for printed in (str(lab), repr(lab), lab._repr_html_()):
        assert "A 3-2-1 network (sigmoid, sigmoid) at epoch 0" in printed
        assert "0.2664" in printed  # ½ (0.8 − 0.0701)²
    assert "<script>" not in lab._repr_html_()


def test_a_trace_has_a_row_for_each_unit():
    trace = Lab(WORKED).step()
    assert str(trace).splitlines()[-1].split()[:4] == ["0", "-2.5853", "0.0701", "0.0476"]
    assert "<td>-0.0447</td>" in trace._repr_html_()


def test_a_large_trace_stays_short():
    data = {"inputs": [[1] * 500] * 2, "targets": [[1]] * 2}
    lab = Lab({"data": data, "network": {"layers": [{"size": 100}, {"size": 1}]}})
    assert "88 more" in str(lab.next_trace())
    assert len(str(lab.next_trace())) < 3000
