// Texts in the phone's language. Give `t` and `tn` literal strings, so that they can be extracted.

import { fetched } from "./assets.js";

export const language = document.documentElement.lang;

/** By code, each in its own words. */
export const languages = JSON.parse(document.documentElement.dataset.languages);

const catalogue = { codes: {}, texts: {} };
const plurals = new Intl.PluralRules(language);
const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

export async function loadWords(game) {
  const address = new URL(`../../words/${game ? `${game}/` : ""}${language}.json`, import.meta.url);
  const { codes, texts } = await (await fetched(address)).json();
  Object.assign(catalogue.codes, codes);
  Object.assign(catalogue.texts, texts);
}

export function format(entry, params = {}, reword = String) {
  const template =
    typeof entry === "string" ? entry : (entry[plurals.select(params.n)] ?? entry.other ?? entry.many);
  return reword(template).replace(/\{(\w+)\}/g, (whole, name) =>
    typeof params[name] === "number" && params[name] % 1 ? figure(params[name]) : (params[name] ?? whole),
  );
}

/** Points as the language writes them, with a true minus sign. A dash stands for none. */
export const figure = (points) =>
  points?.toLocaleString(language, { useGrouping: Math.abs(points) >= 10_000 }).replace("-", "−") ?? "–";

export const t = (text, params) => format(catalogue.texts[text] ?? text, params);

export const tn = (one, many, n, params) =>
  format(catalogue.texts[one] ?? (n === 1 ? one : many), { ...params, n });

/** The wording of one of the server's codes, if the catalogues have it. */
export const wording = (code) => catalogue.codes[code];

/** A text that the server has too, by its code, so that it is worded once. */
export const coded = (code, params) => format(wording(code) ?? code, params);

/** "North, South and East" */
export const list = (items) => lists.format(items.map(String));

export const colourName = (colour) => wording(`colour_${colour}`) ?? colour;

export const buttonName = (button) => ({ undo: t("Undo"), no: t("No") })[button] ?? colourName(button);

export const levelName = (level) =>
  ({ easy: t("Easy"), medium: t("Medium"), hard: t("Hard"), adaptive: t("Adaptive") })[level] ?? level;
