import js from "@eslint/js";

// The type checker already knows which names exist.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
