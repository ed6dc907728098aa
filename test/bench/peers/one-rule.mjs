// ESLint with one rule, which reports Weather's frontend-only fields.
import json from "@eslint/json";
import { FIELDS } from "../fields.mjs";

const LEVELS = {
  "nodes/#": "node",
  "nodes/#/data": "data",
  "nodes/#/data/inputs/#": "port",
  "nodes/#/data/outputs/#": "port",
  "edges/#": "edge",
};

const frontendField = {
  create(context) {
    const path = [];
    return {
      Element: () => path.push("#"),
      "Element:exit": () => path.pop(),
      Member(node) {
        if (FIELDS[LEVELS[path.join("/")]]?.includes(node.name.value))
          context.report({ node, message: "Frontend-only field." });
        path.push(node.name.value);
      },
      "Member:exit": () => path.pop(),
    };
  },
};

export default [
  {
    files: ["**/*.json"],
    language: "json/json",
    plugins: { json, bench: { rules: { "frontend-field": frontendField } } },
    rules: { "bench/frontend-field": "warn" },
  },
];
