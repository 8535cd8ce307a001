"""The networks that are timed, and ConvNetJS on them."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

RATE = 0.03


@dataclass(eq=False)
class Workload:
    sizes: list[int]
    activation: str
    batch: int
    inputs: list[list[float]]
    targets: list[list[float]]
    remark: str = ""

    def __str__(self) -> str:
        shape = "-".join(map(str, self.sizes))
        batch = "online" if self.batch == 1 else f"batch {self.batch}"
        return f"{shape} {self.activation}, {len(self.inputs):,} rows, {batch}{self.remark}"

    def experiment(self) -> dict[str, Any]:
        layers = [{"size": size, "activation": self.activation} for size in self.sizes[1:]]
        return {
            "data": {"inputs": self.inputs, "targets": self.targets},
            "network": {"layers": layers},
            "training": {"rate": RATE, "batch_size": self.batch},
        }


def workloads() -> list[Workload]:
    def points(rows: int, columns: int) -> tuple[Any, Any]:
        inputs = np.random.default_rng(columns).uniform(-1, 1, (rows, columns)).round(4)
        return inputs.tolist(), np.sign(inputs[:, :1] * inputs[:, 1:2]).tolist()

    return [
        Workload([2, 2, 1], "sigmoid", 1, [[0, 0], [0, 1], [1, 0], [1, 1]], [[0], [1], [1], [0]]),
        Workload([2, 4, 2, 1], "tanh", 10, *points(250, 2)),
        Workload([2, 4, 2, 1], "tanh", 1, *points(250, 2)),
        Workload([7, 8, 8, 8, 8, 8, 8, 1], "tanh", 10, *points(250, 7)),
        Workload([64, 32, 1], "tanh", 32, *points(1797, 64)),
    ]


def wide_workloads() -> list[Workload]:
    """Two with as many zeros as handwritten digits have, then eight dense ones.

    Nothing was tuned to the last four.
    """

    def classes(sizes: list[int], batch: int, rows: int, zeros: float = 0) -> Workload:
        random = np.random.default_rng(sizes[0])
        inputs = random.uniform(0 if zeros else -1, 1, (rows, sizes[0])).round(4)
        inputs[random.random(inputs.shape) < zeros] = 0
        targets = np.sign(inputs @ random.normal(size=(sizes[0], sizes[-1])))
        remark = f", {zeros:.0%} zeros" if zeros else ""
        return Workload(sizes, "tanh", batch, inputs.tolist(), targets.tolist(), remark)

    return [
        classes([784, 16, 16, 10], 32, 2400, zeros=0.8),
        classes([784, 128, 10], 32, 2400, zeros=0.8),
        classes([100, 64, 64, 10], 16, 1600),
        classes([30, 256, 1], 64, 1920),
        classes([256, 256, 128, 4], 100, 1000),
        classes([120, 40, 8], 1, 1000),
        classes([48, 96, 48, 1], 24, 1440),
        classes([400, 150, 5], 50, 1000),
        classes([16, 320, 12], 8, 1200),
        classes([180, 72, 6], 1, 800),
    ]


def convnetjs(workload: Workload, seconds: float) -> float:
    job = json.dumps({**vars(workload), "rate": RATE, "seconds": seconds})
    command = ["node", str(Path(__file__).with_name("convnet.cjs"))]
    return float(subprocess.check_output(command, input=job, text=True))
