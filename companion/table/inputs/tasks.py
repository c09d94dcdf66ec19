"""The workshop's tasks by name."""

from typing import Any

from companion.engine import fields
from companion.table.inputs.walks import TrayWalk
from companion.table.inputs.workshop import Enrolment, PadTask, Replacement, Task

_TASKS: dict[str, Any] = {task.name: task for task in (Task, Enrolment, Replacement, PadTask, TrayWalk)}


def task_for(request: Any) -> Task:
    """The task that a request names. Raises `Malformed`."""
    arguments = fields.read_kind(request, "task", {name: task.FIELDS for name, task in _TASKS.items()})
    task: Task = _TASKS[arguments.pop("task")](**arguments)
    return task
