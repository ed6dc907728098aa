// Builds the bundles in dist/. Usage: node esbuild.mjs [--watch] [--sourcemap] [--no-types] [--outdir DIR] [BUNDLE...]
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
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
  extension: { entry: "client/src/extension.ts" },
  preview: { entry: "client/src/preview/webview/main.ts", platform: "browser", format: "iife" },
};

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

/** Spares start-up what libraries load for features that we do not use. */
const leanLibraries = {
  name: "lean-libraries",
  setup(build) {
    build.onResolve({ filter: /^(node:)?(child_process|crypto)$/ }, ({ path, importer }) =>
      importer.includes("node_modules") ? { path, namespace: "deferred" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => name === "__esModule" || require("${path}")[name] });`,
    }));
    // esbuild copies the 400 exports of this CommonJS package for each file that imports it, so only one does.
    build.onResolve({ filter: /^vscode-languageserver(\/node)?$/ }, ({ namespace }) =>
      namespace === "file" ? { path: "vscode-languageserver/node", namespace: "shared" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "shared" }, ({ path }) => ({
      contents: `export { ${Object.keys(require(path)).join()} } from "${path}";`,
      resolveDir: root,
    }));
  },
};

/** Writes a bundle's bytecode, and the program that runs it: see server/src/host/launch.ts. */
const launcher = {
  name: "launcher",
  setup({ initialOptions: { outfile }, onStart, onEnd }) {
    const sibling = (ending) => outfile.replace(/\.bundle\.js$/, ending);
    const bytecode = sibling(`.${process.version}-${process.platform}-${process.arch}.bytecode`);
    // V8 would take old bytecode for new source of the same length.
    onStart(() => {
      const saved = existsSync(dirname(outfile)) ? readdirSync(dirname(outfile)) : [];
      const isOld = (name) => name.startsWith(basename(sibling("."))) && name.endsWith(".bytecode");
      for (const name of saved.filter(isOld)) rmSync(join(dirname(outfile), name));
    });
    onEnd(async ({ errors }) => {
      if (errors.length > 0) return;
      // esbuild leaves regular expressions unescaped, and one such character slows the reading of the whole file.
      const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
      const source = readFileSync(outfile, "utf8").replace(/[\u0080-\uffff]/g, escape);
      writeFileSync(outfile, source);
      // V8 takes bytecode only from a process with the same flags.
      const options = { env: { ...process.env, NODE_OPTIONS: "" }, stdio: "pipe" };
      execFileSync(process.execPath, [join(root, "server/warm-up.mjs"), outfile, bytecode], options);
      const entryPoints = [join(root, "server/src/host/launch.ts")];
      await esbuild.build({ entryPoints, outfile: sibling(".js"), bundle: true, platform: "node" });
    });
  },
};

function optionsFor(name, { outdir = "dist", sourcemap = false }) {
  const { entry, launched, ...overrides } = BUNDLES[name];
  return {
    absWorkingDir: root,
    entryPoints: [entry],
    outfile: resolve(root, outdir, launched ? `${name}.bundle.js` : `${name}.js`),
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "es2023",
    // jsonc-parser's `main` is a UMD build, which bundles without complaint and then fails to load.
    mainFields: ["module", "main"],
    // `flowsift lsp` loads the server's bundle, so that the other commands do not pay for it.
    external: ["vscode", "./server.js"],
    minifyWhitespace: true,
    minifySyntax: true,
    sourcemap: sourcemap && "inline",
    plugins: [shapes],
    ...(launched && {
      banner: { js: "(function (require, module, __filename) {" },
      footer: { js: "})" },
      plugins: [shapes, leanLibraries, launcher],
    }),
    logLevel: "warning",
    ...overrides,
  };
}

export async function buildBundles(names = Object.keys(BUNDLES), outdir = "dist", sourcemap = false) {
  await Promise.all(names.map((name) => esbuild.build(optionsFor(name, { outdir, sourcemap }))));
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
    await buildBundles(names, values.outdir, values.sourcemap);
    if (!values["no-types"] && names.includes("index")) emitTypes(values.outdir);
  }
}
