"""The example of docs/add-a-game.md, and ways to make plug-ins of it."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs/add-a-game.md").read_text("utf-8")
PEBBLES = re.findall(r"```python\n(.*?)```", _PAGE, re.DOTALL)[0]
(PYPROJECT,) = re.findall(r"```toml\n(.*?)```", _PAGE, re.DOTALL)
(BOARD,) = re.findall(r"```js\n(.*?)```", _PAGE, re.DOTALL)


def pebbles(game="pebbles", *changes):
    """The example's code under another id. `changes` are texts in it, each followed by its replacement."""
    code = PEBBLES.replace('id="pebbles"', f"id={game!r}")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def game_of(code):
    """The `GAME` that the code defines."""
    exec(code, names := {"__name__": __name__})
    return names["GAME"]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def install(site, name, files, target=None):
    """Leaves in `site` what pip would."""
    info = f"{name}_game-1.0.dist-info"
    metadata = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}-game\nVersion: 1.0\n",
        f"{info}/entry_points.txt": f"[boardside.games]\n{name} = {target or f'{name}:GAME'}\n",
    }
    write(site, metadata | files)


def project(folder, name, code=None, version="1.0"):
    """A folder for pip to build."""
    pyproject = PYPROJECT.replace("pebbles", name).replace('"1.0"', f'"{version}"')
    return write(folder, {"pyproject.toml": pyproject, f"{name}/__init__.py": code or pebbles(name)})
