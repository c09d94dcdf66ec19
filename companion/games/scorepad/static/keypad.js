// Our own keys, since a phone's number keyboard may have no minus, and would cover the paper.

import { icon, sprite } from "/static/lib/assets.js";
import { h } from "/static/lib/dom.js";
import { t } from "/static/lib/i18n.js";
import { seatClass } from "/static/lib/widgets.js";
import { faultOf, figure, typed, worked } from "./sums.js";

let keyboard;

/**
 * For one `cell`: its `round`, `seat` and `player`, its `old` points and the `text` typed.
 * `type(text)` hears each key. `enter` and `close` each have a `label` and a `job`; `close` may lack its job,
 * or be left out.
 */
export function keypad(cell, game, { type, enter, close }) {
  const { round, seat, player, old, text } = cell;
  const fault = faultOf(text);
  const press = (name) => type(typed(text, name, old));
  const key = (name, face = name, props = {}) =>
    h("button.button", { type: "button", "data-key": name, onclick: () => press(name), ...props }, face);
  const sign = (name, face, label) => key(name, face, { class: "sign", "aria-label": label });
  const digits = (row) => [...row].map((digit) => key(digit));
  keyboard = { press, text };
  return h(
    "div.entry",
    h(
      "div.readout",
      { class: [seatClass(seat), fault && "bad"] },
      game.avatar(seat),
      h("b.clip", player),
      h("small", { class: !fault && "soft", role: "status" }, fault ?? t("Round {round}", { round })),
      h("output", { class: !text && "soft" }, text ? worked(text) : figure(old ?? 0)),
    ),
    h(
      "div.keypad",
      { role: "group", "aria-label": t("Keypad") },
      [digits("123"), sign("Backspace", sprite("scorepad-erase", "icon"), t("Rub out a digit"))],
      [digits("456"), sign("+", icon("plus"), t("Plus"))],
      [digits("789"), sign("-", icon("minus"), t("Minus"))],
      close && h("button.button.closing", { type: "button", onclick: close.job, disabled: !close.job || !!fault }, close.label),
      key("0", "0", { class: !close && "broad" }),
      h("button.button.primary", { type: "button", onclick: () => fault || enter.job(), "aria-disabled": !!fault }, enter.label, icon("check")),
    ),
  );
}

// A real keyboard presses the same keys, and leaves the focus where Enter writes the points down.
addEventListener("keydown", (event) => {
  const keys = (document.querySelector("dialog[open]") ?? document).querySelector(".keypad");
  const isTyping = event.key === " " ? keyboard?.text : event.key.length === 1 || event.key === "Backspace";
  if (!keys || !isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keyboard.press(event.key);
  keys.querySelector(".primary").focus();
});
