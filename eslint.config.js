import js from "@eslint/js";
import globals from "globals";

// Some of what the oldest browsers lack. `ecmaVersion` keeps most of the syntax within their reach.
const message = "Safari 15.4, Chrome 94 or Firefox 102 lacks this.";
const METHODS = `findLast findLastIndex toReversed toSorted toSpliced groupBy fromAsync withResolvers union
  intersection isSubsetOf throwIfAborted checkVisibility requestSubmit showPopover canParse inert`;
const lacking = [
  ...METHODS.split(/\s+/).map((property) => ({ property, message })),
  ...["any", "timeout"].map((property) => ({ object: "AbortSignal", property, message })),
];

export default [
  { ignores: [".piper/", ".venv/", ".whisper/", "dist/", "**/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", { name: "structuredClone", message }],
      "no-restricted-properties": ["error", ...lacking],
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message },
        { selector: "Literal[regex.pattern=/[(][?]<[=!]/]", message },
      ],
    },
  },
];
