// Choosing the day of a play, in the phone's time zone.

import { t } from "./i18n.js";
import { field } from "./widgets.js";

/** As a date field has it: "2024-03-09". */
export const dayOf = (date) => new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** The same time of day as `date` on another day, in seconds since 1970. Today, it is no later than now. */
export function onDay(day, date = new Date()) {
  const moved = new Date(`${day}T${date.toTimeString().slice(0, 8)}`);
  return Math.floor((day === dayOf(new Date()) ? Math.min(moved, Date.now()) : moved) / 1000);
}

export const dayField = (props) => field(t("Played on"), { type: "date", max: dayOf(new Date()), ...props });
