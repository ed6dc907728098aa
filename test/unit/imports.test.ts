import { build } from "esbuild";
import { expect, test } from "vitest";

test("no files import each other in a cycle, other than for types", async () => {
  const { metafile } = await build({
    entryPoints: ["server/src/index.ts", "server/src/cli/main.ts", "server/src/lsp/main.ts", "client/src/extension.ts"],
    bundle: true,
    packages: "external",
    external: ["*.json", "*?shape", "*?lazy", "./server.js", "./mcp.js"],
    platform: "node",
    outdir: "unused",
    write: false,
    metafile: true,
  });
  const [cleared, cycles] = [new Set(), []];
  const visit = (file, trail) => {
    if (trail.includes(file)) return void cycles.push([...trail.slice(trail.indexOf(file)), file].join(" -> "));
    if (cleared.has(file)) return;
    for (const { path, external } of metafile.inputs[file].imports) if (!external) visit(path, [...trail, file]);
    cleared.add(file);
  };
  for (const file of Object.keys(metafile.inputs)) visit(file, []);
  expect([cleared.size > 200, cycles]).toEqual([true, []]);
});
