// All that a screen or a game draws with. What it knows and asks of the table is in api.js.

export * from "./assets.js";
export * from "./dom.js";
export * from "./hooks.js";
export * from "./i18n.js";
export * from "./parts.js";
export * from "./sheet.js";
export * from "./toast.js";
export * from "./values.js";
export * from "./widgets.js";
