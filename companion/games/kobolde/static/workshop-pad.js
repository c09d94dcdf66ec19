// Calibrating the pad with one section, in words and pictures.

import { COLOURS, h, icon, range, sprite, t } from "/static/lib/ui.js";
import { goblinButton } from "./look.js";

/** The arrow stands for any mark by which the owner keeps track of the section. */
const section = (turns) =>
  h("span.turned", { style: { transform: `rotate(${90 * turns}deg)` } }, sprite("kob-section"), icon("up"));

const onPad = (turns) => h("span.dealing-pad", section(turns));

export const introduction = () => [
  h("div.rotations", { "aria-hidden": true }, range(4).map(onPad)),
  h(
    "p",
    t(
      "Take one tagged section and the magic crystal. Rest the section on the pad four times, each a quarter turn further clockwise, and say which goblin it hides.",
    ),
  ),
  h("p.soft", t("That also teaches Boardside the order of the board’s corners.")),
];

export function picture({ asks, done }) {
  const demonstration = (props, ...content) => h("div.demonstration", { "aria-hidden": true, ...props }, content);
  if (asks === "colour")
    return demonstration({ key: "colour", class: "peeking" }, section(done), sprite("kob-magic", "above"));
  return demonstration({ key: done, class: done > 0 && "turning" }, onPad(done), done > 0 && icon("clockwise"));
}

export function instruction({ asks, done }) {
  if (asks === "colour")
    return t(
      "Without turning it, put the section on the board, and the magic crystal on top. Which goblin shows?",
    );
  return done
    ? t("Turn the section a quarter turn clockwise, and rest it on the pad again.")
    : t("Line the pad up with the board, and rest the section on it. Keep the magic crystal well away.");
}

export const colours = (press) => h("div.sightings", COLOURS.map((colour) => goblinButton(colour, press)));

export const whyWait = () =>
  t(
    "The pendulum needs a moment to swing. Boardside keeps quiet this long, so that the magic crystal tells you first.",
  );
