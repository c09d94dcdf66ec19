// What is typed for one cell: a number, or a sum such as "12+5-3".

import { t } from "/static/lib/i18n.js";

const MOST_POINTS = 999_999;

const termsOf = (text) => (text.match(/-?\d+/g) ?? []).map(Number);

/** A minus after a lone number makes it negative, as many people type it. */
export function valueOf(text) {
  const sum = termsOf(text).reduce((total, term) => total + term, 0);
  return /^\d+-$/.test(text) ? 0 - sum : sum;
}

/** Why the text cannot be written down, if it cannot. */
export function faultOf(text) {
  if (/[^\d+-]/.test(text)) return t("Whole numbers only");
  if ([valueOf(text), ...termsOf(text)].some((value) => Math.abs(value) > MOST_POINTS)) return t("Too large");
}

/** Whether there are points to write down. A sign alone is none. */
export const hasPoints = (text) => /\d/.test(text) && !faultOf(text);

/**
 * The text after one more key. A plus adds to the points that the cell has, and all else replaces them.
 * A key that cannot be used stays in the text: without it, the keys after it would make another number.
 */
export function typed(text, key, old) {
  if (key === "Backspace") return text.slice(0, -1);
  if (key === "+" && !text) return old == null ? "" : `${old}+`;
  if (key === "-" && text.endsWith("-")) return text.slice(0, -1);
  if (/\d/.test(key)) return text.replace(/(^|[+-])0$/, "$1") + key;
  return (/[+-]/.test(key) ? text.replace(/[+-]$/, "") : text) + key;
}

/** With a true minus sign. */
export const figure = (value) => String(value).replaceAll("-", "−");

/** The sum and its result, or the text alone. */
export const worked = (text) =>
  figure(hasPoints(text) && /\d[+-]\d|\d-$/.test(text) ? `${text} = ${valueOf(text)}` : text);
