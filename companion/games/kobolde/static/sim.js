// Schatz der Kobolde on the simulated table.

import { h, sprite, t } from "/static/lib/ui.js";
import { cornered, gem, goblin } from "./look.js";
import { placed, spot, trails } from "./plan.js";

export const plan = { placed, ground: ({ options }) => trails(options.paths ?? []) };

/** The board on the tray. A goblin shows only under the magic crystal. */
export const onTray = {
  spot,
  ground: ({ places, corners }, { options }) => [trails(options.paths ?? [], null, places), cornered(corners)],
  section(number, { crystals, found, taken }, game) {
    const crystal = crystals?.[number - 1];
    const gone = crystal ? found.flat().includes(crystal) : taken?.includes(number);
    return [game.picture("section"), h("span.on-piece", !gone && h("span.beside", gem(crystal, game)))];
  },
  crystal: (colour) => [sprite("kob-magic", "stands"), colour && goblin(colour)],
  howTo: ({ asks }) =>
    ({
      find: t("Drag the magic crystal to a section. For a find, click the finder’s card."),
      visit: t("Drag the magic crystal, or click a section."),
    })[asks] ?? t("Press a colour, and drag the magic crystal to a section. For a find, click the finder’s card."),
};

export const howTo = ({ asks }) =>
  ({
    lay: t("Click a section, and then the lucky crystal that goes beside it."),
    draw: t("Click one of the round tokens to draw it."),
    step: t("Press the colour of a goblin, and then click a section. Shift-click twists one."),
    turn: t("Click a section, and press green for clockwise or red for anticlockwise."),
    find: t("Press the finder’s colour, and then click a lucky crystal."),
  })[asks];

export function isGone({ piece }, { found, tokens = [] }) {
  const [kind, number] = piece.split("/");
  return [...found.flat(), ...(kind === "token" ? tokens : [])].includes(Number(number));
}

/** The magic crystal swings to the steel disc of the section that it stands on. */
export const showing = ({ colour }) => [sprite("kob-magic", "stands"), goblin(colour)];

export const howToCalibrate = ({ asks, done }) =>
  asks === "colour"
    ? t("The magic crystal stands on the section. Press the colour of the goblin that it shows.")
    : done
      ? t("Turn that section with the button below, and then click it again.")
      : t("Click any section to rest it on the pad.");

export function standingOn(tag, state, game) {
  const { laid } = tag;
  if (!laid) return null;
  const crystal = state.crystals[laid - 1];
  const here = laid === (state.prompt?.colour && state.prompt.section ? state.prompt.section : state.at);
  return [
    here && showing(tag),
    !state.found.flat().includes(crystal) && h("span.beside", game.picture(`crystal/${crystal}`)),
  ];
}
