"""Makes docs/screenshots and the home-screen icons: python -m tools.screenshots [SCENE ...]"""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from companion.catalogues import SHELL
from tests.browser.phones import LARGE, Phones, chromium
from tests.browser.scenes import NAMES, SCENES
from tests.support.served import SIMULATED, Served

FOLDER = Path(__file__).parent.parent / "docs" / "screenshots"
THEMES = {
    "tutankhamun-path": "light",
    "tutankhamun-scoring": "dark",
    "kobolde-step": "light",
    "scorepad-round": "light",
    "sim-tutankhamun": "light",
}


def shoot(browser: Browser, scene: str) -> None:
    with TemporaryDirectory() as folder, Served(Path(folder) / "data", *SIMULATED) as table:
        phones = Phones(browser, table)
        wide = scene.startswith("sim") or scene.endswith("tv")
        theme, scale = THEMES.get(scene, "light"), 1 if wide else 1.5
        phone = partial(phones, size=LARGE, theme=theme, device_scale_factor=scale)
        SCENES[scene](table, phone, NAMES[:4]).screenshot(path=FOLDER / f"{scene}.png")
        phones.close()


def draw_icons(browser: Browser) -> None:
    """Phones cut their own shape out of an icon, so its ground fills the square."""
    art = SHELL / "static" / "art"
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 8%; background: #a8401c">{(art / "icon.svg").read_text()}')
        page.screenshot(path=art / f"icon-{size}.png")


def main(scenes: list[str]) -> None:
    if unknown := set(scenes) - SCENES.keys():
        sys.exit(f"There is no scene {', '.join(unknown)}. These exist: {', '.join(SCENES)}.")
    with chromium() as browser:
        draw_icons(browser)
        for scene in scenes or THEMES:
            shoot(browser, scene)
            print(FOLDER / f"{scene}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
