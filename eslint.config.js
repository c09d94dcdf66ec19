import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".piper/", ".venv/", ".whisper/", "dist/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
