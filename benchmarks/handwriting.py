"""How many drawn digits the examples read: `python -m benchmarks.handwriting`. It needs Node."""

import numpy as np

from backprop_lab.engine import Lab
from backprop_lab.engine.examples import EXAMPLES
from tests.support.drawings import HELD_OUT, STYLES, drawing, on_the_pad

EACH, EPOCHS = 20, 40


def report(lab: Lab, title: str, styles: dict[str, str]) -> None:
    random, picture = np.random.default_rng(0), lab.dataset.source.picture
    assert picture
    drawings = [drawing(style, random) for style in styles.values() for _ in range(EACH)]
    rows = on_the_pad(drawings, lab.dataset.raw_inputs, picture)
    meant = np.array([[int(name[0])] for name in styles])
    read = lab.predict(rows).argmax(axis=1).reshape(-1, EACH) == meant
    print(f"  {title}: {read.sum()} of {read.size}")
    for name, count in zip(styles, read.sum(axis=1), strict=True):
        print(f"    {name:22} {count:2} of {EACH}")


def main() -> None:
    for example in ("mnist", "digits"):
        lab = Lab(EXAMPLES[example].experiment)
        lab.train(EPOCHS, history=0)
        assert lab.test_metrics
        print(f"{example}: {lab.test_metrics.accuracy:.1%} of the test")
        report(lab, "styles that it was tuned to", STYLES)
        report(lab, "held-out styles", HELD_OUT)


if __name__ == "__main__":
    main()
