"""Digits as strokes of a pen, in common styles, at seeded sizes and places on the pad.

A model wrote the styles down; nobody drew them. The pad and the example were tuned with STYLES in
view. HELD_OUT was written before that, and is only for measuring: never tune to it.
"""

import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).parents[2]
# Points are "x,y" in a box 10 high. "|" lifts the pen, and ";" is a corner in a smooth stroke.
STYLES = {
    "0 round": "3.5,0 0.8,1.8 0,5.5 1.2,9.2 3.6,10 6.2,8 6.8,4 5.6,0.9 3,0.2",
    "0 narrow": "3,0 0.8,2 0.2,6 1.2,9.6 3,9.6 4.6,6.5 4.8,2.5 3.6,0.2 2,1",
    "1 plain": "1,0 0.8,5 0.7,10",
    "1 with a flag": "0,2.4 2.4,0; 2.3,5 2.3,10",
    "1 with a foot": "0.6,1.9 2.6,0; 2.6,10 | 0.2,10 5,10",
    "2 plain": "0.4,2.2 1.8,0.3 4.2,0.2 5.6,2.3 4.4,5.4 0.2,10; 6.6,9.9",
    "2 with a loop": "1,1.6 3.4,0 5.6,1.6 5.2,5.6 2.6,9.4 0.4,9.4 0.6,7.4 3,7.4 5.2,9 7.2,9.8",
    "3 round": "0.5,1.2 3,0 5.2,1.5 4.6,3.8 2.2,4.8; 5,5.4 5.9,7.6 4,9.8 1.6,9.9 0,8.7",
    "3 flat-topped": "0.4,0 5.6,0; 2.4,4; 5,4.6 6,7.2 4.2,9.7 1.8,9.9 0,8.8",
    "4 open": "0.8,0 0.2,5.4; 6.6,5.3 | 5.2,0 5.1,10",
    "4 open, slanting": "2.6,0 0,6.2; 7,6 | 5.2,1.6 4.7,10",
    "4 closed": "4.8,0 0,6.6; 6.8,6.6 | 4.8,0 4.8,10",
    "5 in one stroke": "5.8,0 1.2,0.1; 0.6,4.4; 3,3.7 5.4,5 5.8,7.8 3.4,10 0,8.9",
    "5 in two": "1.6,0.4 1,4.2; 3.4,4.1 5.2,6.2 4.6,9 2.2,10 0,9 | 1.6,0.5 6.8,0",
    "6 curved": "5,0.2 2.6,1 0.5,4.4 0.4,8 2.8,10 5.4,8.6 5.4,5.9 3,5 0.5,6.8",
    "6 straight": "3.8,0 1.4,3.6 0.2,7.4 1.6,9.8 4.2,9.6 5.4,7.2 3.8,5.6 0.9,7",
    "7 plain": "0,0.2 6.4,0; 4,5 2.2,10",
    "7 crossed": "0,0.2 6,0; 4.2,5 2.6,10 | 1.6,5.3 6.6,5.1",
    "8 in one stroke": "5,1.2 3,0 0.8,1.6 1.8,4 4.6,6 5.4,8.4 3,10 0.5,8.6 1.4,6 4.2,3.6 5.2,1.2",
    "8 as two rings": "3,0 0.9,1.2 1.1,3.5 3,4.5 4.9,3.4 5,1.1 3,0 "
    "| 3,4.5 0.5,6 0.6,8.8 3,10 5.4,8.8 5.4,6 3,4.5",
    "9 straight": "5.4,1.2 3.2,0 0.6,1.4 0.4,3.9 2.8,4.8 5.4,2.6 5.5,0.8; 5.2,5.5 4.8,10",
    "9 curled": "5.4,1.6 3.2,0 0.6,1.4 0.6,4 3,5 5.5,3 5.5,1.4; 5.6,6 4.4,9.2 2.4,10 0.6,9",
}
HELD_OUT = {
    "0 left open": "2.2,0.4 0.3,3 0.4,7.6 3,10 5.8,8 6.4,3.6 4.6,0.6",
    "0 wide": "4.4,0 1,1.6 0,5.2 1.6,9 4.6,10 7.8,8.2 8.6,4.4 7,0.9 3.8,0.1",
    "1 leaning": "2.6,0 1.2,5 0,10",
    "1 with a hook": "0,1.1 1.3,0; 1.4,5 1.2,10",
    "1 with a long flag": "0,4.8 2,2.8 3.6,0; 3.5,5 3.4,10",
    "1 with a curved flag": "0,2.2 1.6,1.5 2.6,0; 2.6,10 | 0.6,10 4.6,9.9",
    "2 like a Z": "0.3,0.6 3,0 5.6,0.4; 0.3,9.8; 3.5,9.6 6.8,10",
    "2 like a swan": "1,3.2 0.8,1.2 3,0 5.2,1.4 4.8,4.2 1.8,7.2 0.4,10; 2.4,9.2 4.4,10 6.4,9.3",
    "3 narrow": "0.6,0.6 2.6,0 4,1.6 3.2,3.8 1.6,4.6; 3.6,5.4 4.2,7.8 2.6,9.8 0.2,9.6",
    "3 with a large belly": "1,0.6 3.4,0 4.8,1.2 2.4,3.4; 5.4,3.9 6.8,6.6 5,9.4 2,10 0,8.6",
    "4 like a cup": "0.4,0 0.3,3.6 1.8,5.2 4,4.8 5.2,3.2 | 5.3,0 5.2,10",
    "4 in one stroke": "4.6,10 4.7,0; 0,7; 6.6,6.9",
    "5 like an S": "5.6,0.4 3,0 1,1.6 1.6,4 4.4,5.4 5.4,7.8 3.2,10 0,9.2",
    "5 square": "5.6,0 0.6,0; 0.6,4.5; 4,4.5 5.6,6 5.6,8.4 4,10 0.2,10",
    "6 with a small loop": "3.6,0 1.2,3 0.2,7 1.2,9.7 3.4,9.8 4.2,8 2.6,7 0.8,8.6",
    "6 as printed": "5.4,1.4 3.4,0 1,1.4 0.1,5.4 1,9 3.2,10 5.6,8.4 5.4,5.4 3,4.2 0.3,6",
    "7 with a hook": "0.2,2.2 0.3,0.1; 6,0; 4.4,5 3.4,10",
    "7 curved": "0,0.6 3,0.4 6.6,0; 4.2,3.2 2.6,6.6 2,10",
    "8 left open": "4.4,0.4 2,0.2 0.8,2 2.6,4.6 4.4,7.4 3,10 0.6,9.2 1.2,6.4 3.6,3.8 6,1.4",
    "8 with a small head": "3,0 1.6,1 2,2.8 4.8,5 5.8,8 3,10 0.2,8 1.2,5 4,2.8 4.4,1 3,0",
    "9 leaning": "6,1 4,0 1.4,1.4 1,3.6 3,4.2 6,1.6; 4.2,5.8 2.2,10",
    "9 as printed": "5.7,4 3,5.8 0.6,4.6 0.4,1.6 2.8,0 5,1 5.9,4.6 5,8.6 2.6,10 0.6,8.6",
}
_ON_THE_PAD = """
import { readFileSync } from "node:fs";
import { formatOf, pixelsOf } from "./static/js/features/panels/handwriting.js";
const { drawings, inputs, picture } = JSON.parse(readFileSync(0, "utf8"));
const format = formatOf(inputs, picture);
console.log(JSON.stringify(drawings.map((strokes) => pixelsOf(strokes, format))));
"""


def drawing(style: str, random: np.random.Generator) -> list[list[list[float]]]:
    """Its strokes, from 0 to 1: wider or narrower, leaning, bent, anywhere on the pad."""
    lean, turn = random.uniform(-0.3, 0.1), random.normal(0, 0.06)
    warp = np.array([[random.uniform(0.8, 1.25), turn], [lean, 1]])
    waves, phases = random.normal(0, 0.4, (2, 2)), random.uniform(0, 2 * np.pi, 2)
    strokes = []
    for text in style.split("|"):
        pieces: list[Any] = []
        for part in text.split(";"):
            points = [[float(n) for n in point.split(",")] for point in part.split()]
            pieces.extend(_smooth(np.array(pieces[-1:] + points)))
        line = np.array(pieces)
        strokes.append((line + 0.35 * np.sin(line @ waves + phases)) @ warp)
    corner = np.vstack(strokes).min(axis=0)
    extent = np.vstack(strokes).max(axis=0) - corner
    scale = random.uniform(0.25, 0.95) / extent.max()
    place = random.uniform(0, 1 - scale * extent)
    return [((stroke - corner) * scale + place).tolist() for stroke in strokes]


def _smooth(points: Any) -> Any:
    """A Catmull-Rom curve through the points."""
    padded, t = np.vstack([points[:1], points, points[-1:]]), np.linspace(0, 1, 6)[:, None, None]
    a, b, c, d = (padded[n : len(padded) - 3 + n] for n in range(4))
    curve = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return curve.transpose(1, 0, 2).reshape(-1, 2)


def on_the_pad(drawings: list[Any], inputs: Any, picture: tuple[int, int]) -> Any:
    """The rows that the page's own code makes of drawings, for a table with these inputs."""
    given = json.dumps({"drawings": drawings, "inputs": inputs[:200].tolist(), "picture": picture})
    command = ["node", "--input-type=module", "--eval", _ON_THE_PAD]
    return np.array(json.loads(subprocess.check_output(command, input=given, text=True, cwd=ROOT)))
