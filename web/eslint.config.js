import js from "@eslint/js";

const MARKUP = "Text from programs must stay text. Build nodes with `html` in dom.js.";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-len": ["error", 120],
    },
  },
  {
    files: ["src/**"],
    rules: {
      // The type checker knows the browser's names.
      "no-undef": "off",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: { document: "readonly" } } },
];
