"""Exercises for a pencil, and the marking of their working."""

from .exercises import Exercise, GraphExercise, exercise, exercise_from
from .kinds import GROUPS, KINDS, Kind
from .marking import Mark, mark, mark_graph, mistaken_values
from .solution import Over, Solution
from .steps import Mistake
from .student_code import Report, check_backprop, check_forward, check_update

__all__ = [
    "GROUPS",
    "KINDS",
    "Exercise",
    "GraphExercise",
    "Kind",
    "Mark",
    "Mistake",
    "Over",
    "Report",
    "Solution",
    "check_backprop",
    "check_forward",
    "check_update",
    "exercise",
    "exercise_from",
    "mark",
    "mark_graph",
    "mistaken_values",
]
