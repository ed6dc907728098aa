import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

// Each layer may import only those before it. See docs/architecture.md.
const PURE_LAYERS = [
  "syntax",
  "util",
  "graph",
  "secrets",
  "text",
  "contract",
  "dialects",
  "edits",
  "rules",
  "operations",
  "compare",
  "views",
  "ide",
];
const FRONT_ENDS = ["lsp", "cli", "mcp"];
const LAYERS = [...PURE_LAYERS, "host", ...FRONT_ENDS];

function restrictImports(files, patterns) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function layerRules(layer, index) {
  const forbidden = FRONT_ENDS.includes(layer) ? FRONT_ENDS.filter((end) => end !== layer) : LAYERS.slice(index + 1);
  const patterns = [
    { regex: `^(\\.\\./)+(${forbidden.join("|")})(/|$)`, message: `${layer}/ may import only the layers before it.` },
  ];
  if (layer !== "syntax")
    patterns.push({ regex: "^jsonc-parser|^yaml|/syntax/(?:json|yaml)/", message: "Go through SourceDocument." });
  if (layer !== "lsp") patterns.push({ regex: "^vscode", message: "Only lsp/ knows the protocol." });
  if (PURE_LAYERS.includes(layer)) patterns.push({ regex: "^node:", message: `${layer}/ does no I/O.` });
  return restrictImports(`server/src/${layer}/**`, patterns);
}

export default defineConfig(
  { ignores: ["dist/", ".vscode-test/", "**/node_modules/"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ["error", "always", { null: "ignore" }] } },
  {
    files: ["client/src/**/*.ts", "server/src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/consistent-type-imports": ["error", { fixStyle: "inline-type-imports" }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  LAYERS.map(layerRules),
  restrictImports("client/src/**", [
    { regex: "/server/src/(?!lsp/protocol$)", message: "The client analyses nothing: ask the server." },
  ]),
);
