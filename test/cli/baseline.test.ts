import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempFolder } from "../support/cli";

const box = (id) => ({ id, position: { x: 0, y: 0 }, data: {} });
const astray = (target, source = "gone") => ({ id: `${source}-${target}`, source, target });
const flow = (...edges) => JSON.stringify({ nodes: [box("a"), box("b")], edges });
const FLAGS = ["--baseline", "old.json"];

function project(files) {
  const cwd = tempFolder(files);
  return {
    cwd,
    check: (...args) => runCli(["check", ...args], { cwd }),
    write: (name, text) => writeFileSync(join(cwd, name), text),
    entries: () => JSON.parse(readFileSync(join(cwd, "old.json"), "utf8")).findings,
  };
}

test("old findings pass wherever their lines move, and new ones fail", async () => {
  const { check, write, entries } = project({ "flows/one.json": flow(astray("a")) });
  expect(await check(...FLAGS, "--update-baseline")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("now lists 1 finding"),
  });
  expect(entries()).toEqual([{ file: "flows/one.json", rule: "dangling-edge", node: "a", count: 1 }]);

  write(
    "flows/one.json",
    JSON.stringify({ edges: [astray("b", "a"), astray("a")], nodes: [box("b"), box("a")] }, null, 4),
  );
  expect(await check(...FLAGS)).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("hides 1 old finding"),
  });
  expect((await check()).status).toBe(1);

  write("flows/one.json", flow(astray("a"), astray("b")));
  const { status, stdout } = await check(...FLAGS, "--format", "json");
  expect([status, JSON.parse(stdout).files[0].findings.map(({ pointer }) => pointer)]).toEqual([
    1,
    ["/edges/1/source"],
  ]);
  write("flows/one.json", flow(astray("a"), astray("a", "lost")));
  expect((await check(...FLAGS)).status).toBe(1);
  write("flows/one.json", flow());
  expect(await check(...FLAGS)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("1 finding in the baseline is gone"),
  });
});

test("an update of some files keeps the entries of the others, for as long as they exist", async () => {
  const text = flow(astray("a"));
  const { cwd, check, write, entries } = project({
    "flowsift.json": '{ "baseline": "old.json" }',
    "a.json": text,
    "b.json": text,
    "deep/c.json": text,
  });
  await check("--update-baseline");
  expect((await runCli(["check"], { cwd: join(cwd, "deep") })).status).toBe(0);
  write("a.json", flow());
  rmSync(join(cwd, "b.json"));
  await check("--update-baseline", "a.json");
  expect(entries().map(({ file }) => file)).toEqual(["deep/c.json"]);
});

test("a baseline changes no fix or edit", async () => {
  const { cwd, check } = project({ "flowsift.json": '{ "baseline": "old.json" }', "a.json": flow(astray("a")) });
  await check("--update-baseline");
  expect((await runCli(["rename", "a.json", "a", "first"], { cwd })).status).toBe(0);
  expect((await check("--fix", "--unsafe")).stderr).toContain("Applied 1 fix");
});

test.each([
  [["--update-baseline"], /Name the baseline/],
  [FLAGS, /no such file.*--update-baseline/],
  [["--baseline", "a.json", "--update-baseline"], /not a baseline of version 1/],
  [["--baseline", "later.json"], /not a baseline of version 1/],
])("%j is refused, and nothing is written over", async (args, message) => {
  const { cwd, check } = project({ "a.json": flow(astray("a")), "later.json": '{ "version": 2, "findings": [] }' });
  expect(await check(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readFileSync(join(cwd, "a.json"), "utf8")).toBe(flow(astray("a")));
});

test.each([[["check"]], [["check", "--format", "json"]], [["convert", "--check"]]])(
  "%j says what it looked for when it finds no workflow",
  async (args) => {
    const { status, stderr } = await runCli(args, { cwd: tempFolder({ "package.json": "{}" }) });
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/^No workflows were found\..*Flowise.*\.json, \.jsonc, \.wt, \.yml.*\n$/),
    ]);
  },
);
