// The doctor's map of the tray: its sensors, the sections if they are known, and the magic crystal.

import { h, t } from "../lib/ui.js";

/** Positions are in mm from the board's centre, with y to the back. */
export function trayMap({ sensors, dead, sections, section, crystal }) {
  const centres = sections.map(([, ...centre]) => centre);
  const reach = Math.max(...sensors.flat().map((mm) => 1.7 * Math.abs(mm)), ...centres.flat().map(Math.abs)) + 25;
  // While a game has secrets, only the section is told: the magnet's own place shows its swing.
  const magnet = crystal ?? sections.find(([number]) => number === section)?.slice(1);
  const sensor = ([x, y], port) =>
    h("g", { class: dead.includes(port) && "dead" }, [
      h("rect.outline", { x: x - 19, y: -y - 13, width: 38, height: 26, rx: 3 }),
      h("text", { x, y: 6 - y }, dead.includes(port) ? `${port} ×` : String(port)),
    ]);
  const map = h("svg", { viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`, "aria-hidden": "true" }, [
    centres.map(([x, y]) => h("circle.place", { cx: x, cy: -y, r: 18 })),
    sensors.map(sensor),
    magnet && h("circle.magnet", { cx: magnet[0], cy: -magnet[1], r: 12 }),
  ]);
  return h("div.tray-map", map, h("small.soft", told(section, magnet)));
}

function told(section, magnet) {
  if (section) return t("The magic crystal is on section {section}.", { section });
  if (magnet) return t("The dot is the magic crystal.");
  return t("No magic crystal is felt. Hold it well away for three seconds, and then put it on the board.");
}
