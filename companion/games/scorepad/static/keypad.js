// Our own keys, since a phone's number keyboard may have no minus, and would cover the paper.

import { figure, group, h, icon, seatClass, sprite, t, useLayoutEffect, useRef } from "/static/lib/ui.js";
import { faultOf, POINT, typed, worked } from "./sums.js";

/**
 * For one `cell`: its `row` by name, `seat` and `player`, its `old` points and the `text` typed.
 * `type(text)` hears each key. `enter` and `close` each have a `label` and a `job`; `close` may lack its job,
 * or be left out.
 */
export function Keypad({ cell, game, type, enter, close }) {
  const { row, seat, player, old, text } = cell;
  const fault = faultOf(text);
  const bad = Boolean(fault);
  const press = (name) => type(typed(text, name, old));
  const key = (name, face, props) =>
    h("button.button", { "data-key": name, onclick: () => press(name), ...props }, face);
  const sign = (name, face, label) => key(name, face, { class: "sign", "aria-label": label });
  const digits = (row) => [...row].map((digit) => key(digit, digit));
  const readout = h("div.readout", { class: [seatClass(seat), bad && "bad"] }, [
    game.avatar(seat),
    h("b.clip", player),
    h("small.clip", { class: !bad && "soft", role: "status" }, fault ?? row),
    h("output", { class: !text && "soft" }, text ? worked(text) : figure(old ?? 0)),
  ]);
  const keys = group("div.keypad", t("Keypad"), { ref: useKeyboard(press, Boolean(text)) }, [
    [digits("123"), sign("Backspace", sprite("scorepad-erase", "icon"), t("Rub out a digit"))],
    [digits("456"), sign("+", icon("plus"), t("Plus"))],
    [digits("789"), sign("-", icon("minus"), t("Minus"))],
    close && h("button.button.closing", { onclick: close.job, disabled: !close.job || bad }, close.label),
    key("0", "0", { class: !close && "broad" }),
    key(".", POINT, { class: "point", "aria-label": t("Decimal point") }),
    h("button.button.primary", { onclick: () => bad || enter.job(), "aria-disabled": bad }, enter.label, icon("check")),
  ]);
  return h("div.entry", readout, keys);
}

/** A real keyboard presses the same keys, and leaves the focus where Enter writes the points down. */
function useKeyboard(press, isBegun) {
  const ref = useRef();
  useLayoutEffect(() => {
    function hear(event) {
      const isOnTop = (document.querySelector("dialog[open]") ?? document).contains(ref.current);
      const isTyping = event.key === " " ? isBegun : event.key.length === 1 || event.key === "Backspace";
      if (!isOnTop || !isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      press(event.key);
      ref.current.querySelector(".primary").focus();
    }
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  });
  return ref;
}
