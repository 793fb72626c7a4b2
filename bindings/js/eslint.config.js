import js from "@eslint/js";
import ts from "typescript-eslint";

export default [
  { ignores: ["dist", "wasm"] },
  js.configs.recommended,
  ...ts.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["src/*.ts"] })),
  {
    languageOptions: { parserOptions: { projectService: true } },
    // ESLint does not know the host's globals, and tsc does.
    rules: { "no-undef": "off" },
  },
];
