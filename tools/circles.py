"""Fails if modules import each other in a circle, be it under TYPE_CHECKING or inside a function."""

import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp


def circle(packages: list[str]) -> list[str]:
    """One circle, in which each module imports the next. Empty if there is none."""
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in sorted(graph.modules)}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


if __name__ == "__main__":
    if found := circle(sorted(path.parent.name for path in Path().glob("*/__init__.py"))):
        sys.exit(f"A circle of imports: {' -> '.join(found)}")
    print("No circle of imports.")
