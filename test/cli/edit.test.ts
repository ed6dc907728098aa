import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert } from "../../server/src";
import { runCli, tempFolder } from "../support/cli";
import { LAYOUTS } from "../support/layouts";
import { makeFlow } from "../support/make-flow.mjs";

const FULL = LAYOUTS["tabs, CRLF and a BOM"](makeFlow(10));
const ESSENTIAL = convert(FULL).text;
const read = (folder, name) => readFileSync(join(folder, name), "utf8");

describe("convert", () => {
  test("prints the document alone, and leaves the file", async () => {
    const cwd = tempFolder({ "a.wt": FULL });
    expect(await runCli(["convert", "a.wt"], { cwd })).toEqual({
      status: 0,
      stdout: ESSENTIAL,
      stderr: expect.stringContaining("238 fields"),
    });
    expect(read(cwd, "a.wt")).toBe(FULL);
  });

  test("--check tells the forms apart, and --write skips only the broken file", async () => {
    const cwd = tempFolder({ "a.wt": FULL.slice(0, 500), "b.wt": FULL });
    expect((await runCli(["convert", "--check", "b.wt"], { cwd })).status).toBe(1);
    expect((await runCli(["convert", "--write", "."], { cwd })).status).toBe(2);
    expect([read(cwd, "a.wt"), read(cwd, "b.wt")]).toEqual([FULL.slice(0, 500), ESSENTIAL]);
    expect((await runCli(["convert", "--check", "b.wt"], { cwd })).status).toBe(0);
  });

  test("a flag wins over configuration", async () => {
    const cwd = tempFolder({ "a.wt": FULL, "flowsift.json": '{"weatherEdition": "lean"}' });
    expect((await runCli(["convert", "a.wt"], { cwd })).stdout).not.toContain('"handle"');
    expect((await runCli(["convert", "a.wt", "--weather-edition", "classic"], { cwd })).stdout).toBe(ESSENTIAL);
  });

  test("as a filter, it passes other JSON through", async () => {
    expect(await runCli(["convert", "-", "--ignore-unknown"], { input: "[1.0]" })).toMatchObject({
      status: 0,
      stdout: "[1.0]",
    });
  });

  test("several documents are not printed together", async () => {
    expect(await runCli(["convert", "."], { cwd: tempFolder({ "a.wt": FULL }) })).toMatchObject({
      status: 2,
      stdout: "",
    });
  });
});

describe("commands on nodes", () => {
  const run = (...args) => runCli([args[0], "-", ...args.slice(1)], { input: ESSENTIAL });

  test("downstream prints one id to a line", async () => {
    expect((await run("downstream", "buy_node_4", "sell_node_6")).stdout).toBe(
      "telegram_sender_node_9\ngsheet_output_node_10\n",
    );
  });

  test("rename and delete write only with --write, and not at all for an unknown id", async () => {
    const cwd = tempFolder({ "a.wt": ESSENTIAL });
    const unknown = await runCli(["delete", "a.wt", "buy_node_5", "--write"], { cwd });
    expect(unknown).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean "buy_node_4"?') });
    expect((await runCli(["delete", "a.wt", "buy_node_4"], { cwd })).stdout).not.toContain("buy_node_4");
    expect(read(cwd, "a.wt")).toBe(ESSENTIAL);
    await runCli(["rename", "a.wt", "buy_node_4", "entry", "--write"], { cwd });
    expect(read(cwd, "a.wt")).toBe(ESSENTIAL.replaceAll("buy_node_4", "entry"));
  });

  test("export and outline print their documents", async () => {
    expect(JSON.parse((await run("export", "--context", "prompt")).stdout).edges[0]).toHaveProperty("source_handle");
    expect(
      JSON.parse((await run("export", "--context", "clone", "--nodes", "buy_node_4,vault_node_5")).stdout.slice(1))
        .nodes,
    ).toHaveLength(12);
    expect((await run("outline", "--format", "svg")).stdout).toMatch(/^<(\?xml|svg)/);
  });
});
