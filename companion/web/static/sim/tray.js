// The board on the emulated tray, with a magic crystal that can be dragged. `own` is the game's `onTray`.

import { button, control, h, range, t, useState } from "../lib/ui.js";

const CENTRE = 0;
/** In hundredths of the board: how near to a section the magic crystal must be let go. */
const REACH = 12;

/** `command` sends the hand's moves. */
export function Tray({ tray, state, game, own, command }) {
  // Where the pointer holds the magic crystal, and then where it was let go, until the table has it there.
  const [held, setHeld] = useState(null);
  const spots = range(tray.places.length + 1).map((number) => own.spot(number, tray.places));
  const style = ([x, y]) => ({ left: `${x}%`, top: `${y}%` });
  const twist = (section) => command("twist", { section });
  async function carry(section) {
    const mine = section === null ? null : { spot: spots[section] };
    setHeld(mine);
    await command("crystal", section === null ? { how: "away" } : { section });
    setHeld((now) => (now === mine ? null : now));
  }
  function section(spot, number) {
    const props = { key: number, style: style(spot) };
    if (number === CENTRE) return control("button.tagged.tray-centre", t("The centre"), () => carry(CENTRE), props);
    const click = ({ shiftKey }) => (shiftKey ? twist : carry)(number);
    const label = t("Section {number}", { number });
    return control("button.tagged", label, click, { ...props, "data-place": number }, own.section(number, state, game));
  }
  const look = { class: held?.byPointer && "in-hand", style: style(held?.spot ?? spots[tray.at] ?? [108, 50]) };
  function follow({ currentTarget, clientX, clientY }) {
    const { left, top, width, height } = currentTarget.parentNode.getBoundingClientRect();
    setHeld({ byPointer: true, spot: [(100 * (clientX - left)) / width, (100 * (clientY - top)) / height] });
  }
  function onpointerdown(event) {
    if (event.button) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
    command("crystal", { how: "lift" });
  }
  function drop() {
    const distances = spots.map(([x, y]) => Math.hypot(x - held.spot[0], y - held.spot[1]));
    const least = Math.min(...distances);
    carry(least <= REACH ? distances.indexOf(least) : null);
  }
  const drag = { onpointerdown, ...(held?.byPointer && { onpointermove: follow, onlostpointercapture: drop }) };
  const crystal = h("span.carried", { ...look, ...drag }, own.crystal(held ? null : tray.shows));
  const board = [own.ground(tray, state), spots.map(section), crystal];
  return h(
    "div.felt",
    { "data-of": game.id },
    h("section.tray.laid.planned.sensing", { "aria-label": t("Tray") }, board),
    h(
      "div.stack.tray-keys",
      button(t("Turn this section"), () => twist(tray.at), { icon: "clockwise", disabled: !tray.at }),
      button(t("Take the crystal away"), () => carry(null), { icon: "up", disabled: tray.at === null }),
    ),
  );
}
