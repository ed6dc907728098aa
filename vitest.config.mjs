import { defineConfig } from "vitest/config";
import { LAZY_SUFFIX, SHAPE_SUFFIX, shapeModule, TABLE_SUFFIX, tableModule } from "./esbuild.mjs";

/** Serves the imports that end in `suffix`, as the build does. */
function generated(suffix, moduleFor) {
  // The ending keeps Vite's own JSON loader away from the generated module.
  const ending = `.${suffix.slice(1)}.js`;
  return {
    name: ending,
    enforce: "pre",
    async resolveId(id, importer) {
      return id.endsWith(suffix) ? (await this.resolve(id.slice(0, -suffix.length), importer)).id + ending : undefined;
    },
    load: (id) => (id.endsWith(ending) ? moduleFor(id.slice(0, -ending.length)) : undefined),
  };
}

export default defineConfig(({ mode }) => ({
  plugins: [
    generated(SHAPE_SUFFIX, shapeModule),
    generated(TABLE_SUFFIX, tableModule),
    generated(LAZY_SUFFIX, tableModule),
  ],
  test: {
    include: [
      ["flowise", "dify"].includes(mode) ? `test/${mode}/*.test.ts` : "test/{unit,cli,lsp,corpus}/**/*.test.ts",
    ],
    // The code under test keeps no state between calls, so test files can share loaded modules.
    isolate: false,
    globalSetup: ["test/support/scratch.mjs", "test/support/corpus.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
