// Builds the bundles in dist/. Usage: node esbuild.mjs [--watch] [--sourcemap] [--no-types] [--outdir DIR] [BUNDLE...]
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import * as esbuild from "esbuild";

const root = import.meta.dirname;
const require = createRequire(import.meta.url);

const BUNDLES = {
  cli: { entry: "server/src/cli/main.ts", launched: true },
  index: { entry: "server/src/index.ts" },
  server: { entry: "server/src/lsp/main.ts", launched: true },
  mcp: { entry: "server/src/mcp/index.ts" },
  // Its build for Node reads the environment at every token, and can be made to log to standard output.
  yaml: { entry: "yaml", platform: "browser", format: "cjs" },
  extension: { entry: "client/src/extension.ts" },
  preview: { entry: "client/src/preview/webview/main.ts", platform: "browser", format: "iife" },
};

const LAUNCHER = "server/src/host/launch.ts";

export const SHAPE_SUFFIX = "?shape";

/** The module behind `import shape from "x.schema.json?shape"`: compiling here keeps Ajv out of start-up. */
export function shapeModule(file) {
  const schema = JSON.parse(readFileSync(file, "utf8"));
  const ajv = new Ajv({
    allErrors: true,
    strict: false,
    messages: false,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
  const imports = [];
  // Ajv loads its helpers with `require` even when asked for an ES module.
  const validator = standaloneCode(ajv, ajv.compile(schema))
    .replace(/export default \w+;/, "")
    .replace(/export const validate = (\w+);/, "const main = () => $1;")
    .replace(/require\("(ajv\/dist\/runtime\/\w+)"\)\.default/g, (_, helper) => {
      const name = `helper${imports.length}`;
      imports.push(`import ${name} from "${helper}.js";`);
      return `(${name}.default ?? ${name})`;
    });
  const source = JSON.stringify(JSON.stringify(schema));
  return `${imports.join("")}let parsed, built; function build() { ${validator}; return main(); }
    export default {
      get schema() { return (parsed ??= JSON.parse(${source})); },
      get validate() { return (built ??= build()); },
    };`;
}

const shapes = {
  name: "shapes",
  setup(build) {
    build.onLoad({ filter: /\.schema\.json$/ }, ({ path, suffix }) =>
      suffix === SHAPE_SUFFIX ? { contents: shapeModule(path), resolveDir: root, watchFiles: [path] } : undefined,
    );
  },
};

export const TABLE_SUFFIX = "?table";

/** The module behind `import load from "x.table.json?table"`: the table is read when `load` is first called. */
export function tableModule(file) {
  return `export default () => require(${JSON.stringify(file)});`;
}

const tables = {
  name: "tables",
  setup(build) {
    build.onLoad({ filter: /\.table\.json$/ }, ({ path, suffix }) =>
      suffix === TABLE_SUFFIX
        ? { contents: tableModule(path), resolveDir: root }
        : { contents: readFileSync(path), loader: "copy" },
    );
  },
};

export const LAZY_SUFFIX = "?lazy";

/** `import load from "yaml?lazy"` gives a function that reads the package's own bundle, so JSON does not pay for it. */
const lazyPackages = {
  name: "lazy packages",
  setup(build) {
    build.onResolve({ filter: /\?lazy$/ }, ({ path }) => ({ path, namespace: "lazy" }));
    build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: tableModule(`./${path.slice(0, -LAZY_SUFFIX.length)}.js`),
    }));
  },
};

function optionsFor(name, { outdir = "dist", sourcemap = false }) {
  const { entry, launched, ...overrides } = BUNDLES[name];
  return {
    absWorkingDir: root,
    entryPoints: launched ? { [name]: LAUNCHER, [`${name}.bundle`]: entry } : { [name]: entry },
    outdir: resolve(root, outdir),
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "es2023",
    // jsonc-parser's `main` is a UMD build, which bundles without complaint and then fails to load.
    mainFields: ["module", "main"],
    // `flowsift lsp` and `flowsift mcp` load their own bundles, so that the other commands do not pay for them.
    external: ["vscode", "./server.js", "./mcp.js", "./yaml.js"],
    minifyWhitespace: true,
    minifySyntax: true,
    sourcemap: sourcemap && "inline",
    assetNames: "[name]",
    plugins: [shapes, tables, lazyPackages],
    logLevel: "warning",
    metafile: true,
    ...overrides,
  };
}

export async function buildBundles(names = Object.keys(BUNDLES), outdir = "dist", sourcemap = false) {
  const all = [...new Set([...names, "yaml"])];
  const built = await Promise.all(all.map((name) => esbuild.build(optionsFor(name, { outdir, sourcemap }))));
  return built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/** The licence of each package that these bundled files come from. */
function noticesFor(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = Array.from(folders, (folder) => {
    const read = (file) => readFileSync(resolve(root, folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const texts = readdirSync(resolve(root, folder)).filter((file) =>
      /^(?:licen[cs]e|notice|thirdpartynotices)/i.test(file),
    );
    const heading = `${name} ${version} (${license})\nIts source is in the npm package of that name and version.`;
    return [heading, ...texts.map(read)].join("\n\n");
  });
  return (
    ["Flowsift's bundles hold code from these packages.", ...notices.sort()].join(`\n\n${"=".repeat(80)}\n`) + "\n"
  );
}

function emitTypes(outdir) {
  const compiler = require.resolve("typescript/bin/tsc");
  const args = [compiler, "--project", "server/tsconfig.types.json", "--outDir", join(outdir, "types")];
  execFileSync(process.execPath, args, { cwd: root, stdio: "inherit" });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      watch: { type: "boolean" },
      sourcemap: { type: "boolean" },
      "no-types": { type: "boolean" },
      outdir: { type: "string", default: "dist" },
    },
  });
  const names = positionals.length > 0 ? positionals : Object.keys(BUNDLES);
  if (values.watch) {
    for (const name of names) await (await esbuild.context(optionsFor(name, values))).watch();
  } else {
    const inputs = await buildBundles(names, values.outdir, values.sourcemap);
    writeFileSync(resolve(root, values.outdir, "THIRD-PARTY-NOTICES.txt"), noticesFor(inputs));
    if (!values["no-types"] && names.includes("index")) emitTypes(values.outdir);
  }
}
