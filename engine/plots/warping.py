"""A grid over two inputs, as the first layer's weights stretch it and its activation bends it."""

import numpy as np

from ..data.split import spread
from ..lab import Lab
from .boundaries import output_line
from .models import Warp, WarpRequest
from .payload import finite, most_rows, packed

SIDE = 41
MOST_ROWS = 500


def warp(lab: Lab, request: WarpRequest) -> Warp | None:
    data, units = lab.dataset, list(request.units)
    fits = data.raw_inputs.shape[1] == 2 and most_rows(lab) >= SIDE**2 + MOST_ROWS
    if not fits or len(lab.biases) < 2 or max(units) >= len(lab.biases[0]):
        return None
    lows, highs = data.raw_inputs.min(axis=0), data.raw_inputs.max(axis=0)
    room = np.where(lows == highs, 0.5, 0)
    grid = np.stack(np.meshgrid(*np.linspace(lows - room, highs + room, SIDE).T), axis=-1)
    rows = spread(np.arange(len(data.inputs)), MOST_ROWS)
    raw = np.vstack([grid.reshape(-1, 2), data.raw_inputs[rows]])
    inputs = data.encode(raw)
    nets = inputs @ lab.weights[0][units].T + lab.biases[0][units]
    hidden, *_, outputs = lab.forward(inputs)
    return Warp(
        side=SIDE,
        rows=rows,
        test=np.isin(rows, data.test_rows),
        places=packed(finite(np.stack([raw, nets, hidden[:, units]]).astype("<f4"))),
        outputs=packed(finite(data.decode(outputs)[: SIDE**2, 0].astype("<f4"))),
        lines=output_line(lab, 0, request.units),
    )
