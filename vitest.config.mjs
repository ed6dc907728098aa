import { defineConfig } from "vitest/config";
import { SHAPE_SUFFIX, shapeModule } from "./esbuild.mjs";

// The ending keeps Vite's own JSON loader away from the generated module.
const GENERATED = ".shape.js";

export default defineConfig({
  plugins: [
    {
      name: "shapes",
      enforce: "pre",
      async resolveId(id, importer) {
        if (!id.endsWith(SHAPE_SUFFIX)) return undefined;
        return (await this.resolve(id.slice(0, -SHAPE_SUFFIX.length), importer)).id + GENERATED;
      },
      load: (id) => (id.endsWith(GENERATED) ? shapeModule(id.slice(0, -GENERATED.length)) : undefined),
    },
  ],
  test: {
    include: ["test/{unit,cli,lsp,corpus}/**/*.test.ts"],
    // The code under test keeps no state between calls, so test files can share loaded modules.
    isolate: false,
    globalSetup: ["test/support/scratch.mjs", "test/support/corpus.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
