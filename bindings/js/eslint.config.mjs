import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "test/released"] },
  javascript.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["test/playground*.mjs", "test/browser.mjs"], languageOptions: { globals: globals.browser } },
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
];
