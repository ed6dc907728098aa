// What users install, tried outside the checkout. The git URL gives the last commit, not the working tree.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { ESSENTIAL, FULL } from "../vscode/flows.mjs";
import { packageExtension, ROOT, run } from "./packaging.mjs";

const scratch = mkdtempSync(join(tmpdir(), "flowsift-package-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

function newFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function assertNotices(folder) {
  const notices = readFileSync(join(folder, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["jsonc-parser", "yaml", "vscode-languageserver"])
    assert.match(notices, new RegExp(`^${name} \\d[^=]*Copyright`, "m"));
}

describe("the .vsix", () => {
  const extension = join(scratch, "vsix/extension");
  before(() => run("unzip", ["-q", packageExtension(scratch)], newFolder("vsix")));

  it("holds every file that the manifest and the extension name", () => {
    const { main, icon, contributes } = JSON.parse(readFileSync(join(extension, "package.json"), "utf8"));
    const schemas = contributes.jsonValidation.map(({ url }) => url);
    const needed = [
      main,
      icon,
      ...schemas,
      "dist/server.js",
      "dist/preview.js",
      "dist/yaml.js",
      "examples/support.n8n.json",
      ...contributes.walkthroughs[0].steps.map(({ media }) => media.markdown),
      "LICENSE.txt",
      "changelog.md",
    ];
    assert.deepEqual(
      needed.filter((file) => !existsSync(join(extension, file))),
      [],
    );
  });

  it("holds the README's images and pages", () => {
    const links = readFileSync(join(extension, "readme.md"), "utf8").match(/(?<=\]\()docs\/[^)#]+/g) ?? [];
    assert.ok(links.length > 0);
    assert.deepEqual(
      links.filter((file) => !existsSync(join(extension, file))),
      [],
    );
  });

  it("carries the licences of the libraries", () => assertNotices(extension));

  it("holds no sources, types, tests, dependencies or command line", () => {
    const files = readdirSync(extension, { recursive: true });
    assert.deepEqual(
      files.filter((file) => /^(node_modules|test|server|client.src|dist.(types|cli|mcp|index))\b/.test(file)),
      [],
    );
  });
});

const SOURCES = {
  "npm pack": () => {
    const folder = newFolder("tarball");
    run("npm", ["pack", "--pack-destination", folder], ROOT);
    return join(folder, readdirSync(folder)[0]);
  },
  "a git URL": () => `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`,
};

const CONVERT = 'convert(fs.readFileSync("flow.wt", "utf8"), { to: "essential" }).text';

const TYPED_USE = `import { check, convert, type Finding } from "flowsift";
const findings: readonly Finding[] = check("{}", { dialect: "weather" }).findings;
export const line: number | undefined = findings[0]?.range.start.line;
export const text: string = convert("{}", { to: "essential" }).text;
// @ts-expect-error There is no such form.
convert("{}", { to: "smallest" });
`;

for (const [name, source] of Object.entries(SOURCES)) {
  describe(`installed from ${name}`, () => {
    const project = newFolder(name);
    const node = (...args) => run(process.execPath, args, project);
    before(() => {
      writeFileSync(join(project, "package.json"), '{ "private": true }');
      writeFileSync(join(project, "flow.wt"), FULL);
      run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source()], project);
    });

    it("converts on the command line", () => {
      assert.equal(run(join(project, "node_modules/.bin/flowsift"), ["convert", "flow.wt"], project), ESSENTIAL);
    });

    it("checks a JSON and a YAML workflow", () => {
      const files = ["support.n8n.json", "answer.dify.yml"].map((name) => join(ROOT, "examples", name));
      const { stdout } = spawnSync(join(project, "node_modules/.bin/flowsift"), [
        "check",
        "--format",
        "json",
        ...files,
      ]);
      const found = JSON.parse(stdout).files.map(({ dialect, findings }) => [dialect, findings[0]?.rule]);
      assert.deepEqual(found.sort(), [
        ["dify", undefined],
        ["n8n", "dead-reference"],
      ]);
    });

    it("carries the licences of the libraries", () => assertNotices(join(project, "node_modules/flowsift")));

    it("loads by require", () => {
      assert.equal(node("--eval", `process.stdout.write(require("flowsift").${CONVERT})`), ESSENTIAL);
    });

    it("loads by import", () => {
      const script = `import fs from "node:fs"; import { convert } from "flowsift"; process.stdout.write(${CONVERT})`;
      assert.equal(node("--input-type=module", "--eval", script), ESSENTIAL);
    });

    it("has types that compile with nothing else installed", () => {
      const files = ["use.mts", "use.cts"];
      for (const file of files) writeFileSync(join(project, file), TYPED_USE);
      const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
      assert.equal(node(compiler, "--noEmit", "--strict", "--module", "nodenext", ...files), "");
    });
  });
}
