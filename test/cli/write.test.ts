import { chmodSync, chownSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { convert } from "../../server/src";
import { writeText } from "../../server/src/host/files";
import { runCli, tempFolder } from "../support/cli";
import { makeFlow } from "../support/make-flow.mjs";
import { shell } from "./shell";

const FULL = JSON.stringify(makeFlow(10), null, 2);
const ESSENTIAL = convert(FULL).text;
const NOBODY = 65_534;
const LOCK = ".a.wt.flowsift-lock";
const CONVERT = ["convert", "--write", "a.wt"];
const LEFT_ALONE = { status: 2, stderr: expect.stringContaining("a.wt: Another program changed the file") };

const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const contentsOf = (folder) => Object.fromEntries(readdirSync(folder).map((name) => [name, read(folder, name)]));

/** Runs the command line with `script` run just before its first call of a function, which makes a race repeatable. */
function runInterrupted(args, cwd, { before, script }) {
  const hook = `const fs = require("node:fs"), real = ${before};
    ${before} = (...args) => { ${before} = real; ${script}; return real(...args); };`;
  return runCli(args, { cwd, node: ["--require", join(tempFolder({ "hook.cjs": hook }), "hook.cjs")] });
}

/** A folder whose file is locked by a process that has drafted half of it. */
function lockedFolder(lockedAt) {
  const folder = tempFolder({ "a.wt": FULL, [`${LOCK}/draft`]: "{" });
  utimesSync(join(folder, LOCK), lockedAt, lockedAt);
  return folder;
}

describe.skipIf(process.platform === "win32")("writing", () => {
  test("keeps the mode and symbolic links, and survives a loop of them", async () => {
    const cwd = tempFolder({ "real.wt": FULL });
    chmodSync(join(cwd, "real.wt"), 0o640);
    for (const [target, name] of [
      ["real.wt", "link.wt"],
      [".", "loop"],
      ["self.wt", "self.wt"],
    ])
      symlinkSync(target, join(cwd, name));
    expect((await runCli(["convert", "--write"], { cwd })).status).toBe(0);
    expect([read(cwd, "real.wt"), statSync(join(cwd, "real.wt")).mode & 0o777]).toEqual([ESSENTIAL, 0o640]);
    expect(lstatSync(join(cwd, "link.wt")).isSymbolicLink()).toBe(true);
  });

  test("leaves a read-only file, even in a folder that can be written to", () => {
    const folder = tempFolder({ "a.wt": FULL });
    chmodSync(dirname(folder), 0o711);
    chmodSync(folder, 0o777);
    chmodSync(join(folder, "a.wt"), 0o444);
    // Root may write to anything.
    const user = process.geteuid();
    process.seteuid(user === 0 ? NOBODY : user);
    try {
      expect(read(folder, "a.wt")).toBe(FULL);
      expect(() => writeText(join(folder, "a.wt"), ESSENTIAL, FULL)).toThrow("Cannot write it: permission denied");
    } finally {
      process.seteuid(user);
    }
    expect(read(folder, "a.wt")).toBe(FULL);
  });

  test.skipIf(process.geteuid?.() !== 0)("keeps the owner", async () => {
    const cwd = tempFolder({ "a.wt": FULL });
    chownSync(join(cwd, "a.wt"), NOBODY, NOBODY);
    expect((await runCli(CONVERT, { cwd })).status).toBe(0);
    expect(statSync(join(cwd, "a.wt"))).toMatchObject({ uid: NOBODY, gid: NOBODY });
  });

  test("takes names of 255 bytes, whatever their characters", async () => {
    const names = ["n".repeat(252), "流".repeat(84), "😀".repeat(63)].map((stem) => `${stem}.wt`);
    const cwd = tempFolder(Object.fromEntries(names.map((name) => [name, FULL])));
    expect((await runCli(["convert", "--write"], { cwd })).status).toBe(0);
    expect(contentsOf(cwd)).toEqual(Object.fromEntries(names.map((name) => [name, ESSENTIAL])));
  });

  test("refuses a pipe", async () => {
    expect(await shell("flowsift convert --write <(cat a.wt)", tempFolder({ "a.wt": FULL }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not a regular file"),
    });
  });

  describe.each([
    "convert --write a.wt",
    "check --fix a.wt",
    "rename --write a.wt buy_node_4 entry",
    "delete --write a.wt buy_node_4",
  ])("by `%s`", (command) => {
    test("loses nothing when only part of the text fits on the disk", async () => {
      const cwd = tempFolder({ "a.wt": FULL });
      expect(await shell(`ulimit -f 4; flowsift ${command}`, cwd)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("a.wt: Cannot write it: file too large."),
      });
      expect(contentsOf(cwd)).toEqual({ "a.wt": FULL });
    });

    test("keeps what another program saved meanwhile", async () => {
      const cwd = tempFolder({ "a.wt": FULL });
      const script = 'fs.writeFileSync("a.wt", fs.readFileSync("a.wt", "utf8").replace("buy", "BUY"))';
      expect(await runInterrupted(command.split(" "), cwd, { before: "fs.fsyncSync", script })).toMatchObject(
        LEFT_ALONE,
      );
      expect(contentsOf(cwd)).toEqual({ "a.wt": FULL.replace("buy", "BUY") });
    });
  });

  test("stops after the file in hand when it is interrupted", async () => {
    const cwd = tempFolder({ "a.wt": FULL, "b.wt": FULL });
    const interruption = { before: "fs.fsyncSync", script: 'process.kill(process.pid, "SIGINT")' };
    expect((await runInterrupted(["convert", "--write"], cwd, interruption)).status).toBeNull();
    expect(contentsOf(cwd)).toEqual({ "a.wt": ESSENTIAL, "b.wt": FULL });
  });
});

describe.skipIf(process.platform === "win32")("the lock", () => {
  const NEVER_STALE = new Date("2200-01-01");

  test("lets the edit of every process that reports success stand", async () => {
    const ids = ["buy_node_4", "vault_node_5", "sell_node_6"];
    const cwd = tempFolder({ "a.wt": FULL });
    const script = ids.map((id) => `{ flowsift rename --write a.wt ${id} new_${id} && echo ${id}; } &`).join("\n");
    const succeeded = (await shell(`${script}\nwait`, cwd)).stdout.split("\n").filter(Boolean);
    expect(succeeded).not.toEqual([]);
    expect(ids.filter((id) => read(cwd, "a.wt").includes(`new_${id}`)).sort()).toEqual(succeeded.sort());
    expect(readdirSync(cwd)).toEqual(["a.wt"]);
  });

  test("is waited for, through a symbolic link too", async () => {
    const cwd = lockedFolder(NEVER_STALE);
    symlinkSync("a.wt", join(cwd, "link.wt"));
    const release = { before: "Atomics.wait", script: `fs.rmSync("${LOCK}", { recursive: true })` };
    expect((await runInterrupted(["convert", "--write", "link.wt"], cwd, release)).status).toBe(0);
    expect(contentsOf(cwd)).toEqual({ "a.wt": ESSENTIAL, "link.wt": ESSENTIAL });
  });

  test("is named when it is never released", async () => {
    const cwd = lockedFolder(NEVER_STALE);
    const hurry = { before: "Atomics.wait", script: "Atomics.wait = () => {}" };
    expect(await runInterrupted(CONVERT, cwd, hurry)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`delete ${join(cwd, LOCK)}.`),
    });
    expect([read(cwd, "a.wt"), read(cwd, `${LOCK}/draft`)]).toEqual([FULL, "{"]);
  });

  test("of a process that died is cleared away, with its draft", async () => {
    const cwd = lockedFolder(new Date(0));
    expect((await runCli(CONVERT, { cwd })).status).toBe(0);
    expect(contentsOf(cwd)).toEqual({ "a.wt": ESSENTIAL });
  });

  test("once taken over, keeps its first holder from undoing the edit", async () => {
    const cwd = tempFolder({ "a.wt": FULL });
    const script = `fs.utimesSync("${LOCK}", 0, 0);
      const rival = [process.argv[1], "rename", "--write", "a.wt", "buy_node_4", "entry"];
      require("node:child_process").execFileSync(process.execPath, rival)`;
    expect(await runInterrupted(CONVERT, cwd, { before: "fs.renameSync", script })).toMatchObject(LEFT_ALONE);
    expect(contentsOf(cwd)).toEqual({ "a.wt": FULL.replaceAll("buy_node_4", "entry") });
  });

  test("is given up when another process has a draft in it too", async () => {
    const cwd = tempFolder({ "a.wt": FULL });
    const rival = { before: "fs.fsyncSync", script: `fs.writeFileSync("${LOCK}/draft", "{")` };
    expect(await runInterrupted(CONVERT, cwd, rival)).toMatchObject(LEFT_ALONE);
    expect(contentsOf(cwd)).toEqual({ "a.wt": FULL });
  });
});
