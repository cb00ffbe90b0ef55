import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  // Users' text never becomes markup.
  {
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["*.js"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
