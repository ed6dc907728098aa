import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { check, exportWorkflow } from "../../server/src";
import { AGENTFLOW, build, TEXT_TO_IMAGE } from "../support/built";
import { runCli, tempFolder } from "../support/cli";
import { hasCorpus, readCorpus } from "../support/corpus";
import { edge, flow } from "../unit/diff/flows";
import { edited, textOf } from "../unit/merge/sides";

const FLOW = textOf(
  edited(flow(), ({ nodes }) => Object.assign(nodes[1].data, { limit: 3, on: false, apiKey: "hunter2-secret" })),
);

function folder(text = FLOW) {
  const cwd = tempFolder({ "a.json": text });
  return {
    cwd,
    run: (args, input) => runCli(args, { cwd, input }),
    read: () => readFileSync(join(cwd, "a.json"), "utf8"),
  };
}

describe("from nothing", () => {
  it("an agentflow has no findings", async () => {
    expect(check(readFileSync(await build(AGENTFLOW), "utf8"))).toEqual({ dialect: "flowise", findings: [] });
  });

  it.skipIf(!hasCorpus)("a text-to-image workflow exports a prompt that a server's dump accepts", async () => {
    const objectInfo = JSON.parse(readCorpus("comfyui/object_info.json"));
    const workflow = readFileSync(await build(TEXT_TO_IMAGE), "utf8");
    const { text } = await exportWorkflow(workflow, { context: "prompt", objectInfo });
    const faults = (source) =>
      check(source, { objectInfo })
        .findings.map(({ rule }) => rule)
        .filter((rule) => rule !== "rounded-seed");
    expect([faults(workflow), faults(text)]).toEqual([[], []]);
    expect(JSON.parse(text)[3].inputs).toMatchObject({
      steps: 20,
      model: ["1", 0],
      positive: ["6", 0],
      negative: ["7", 0],
    });
    expect(text).toContain('"seed": 18446744073709551615');
  });

  it("no file is made without a format, or without --write", async () => {
    const { cwd, run } = folder();
    expect((await run(["add", "new.json", "KSampler", "--write"])).status).toBe(2);
    expect((await run(["add", "new.json", "KSampler", "--dialect", "comfyui"])).stderr).toContain(
      '"1" still needs a wire into "model"',
    );
    expect(existsSync(join(cwd, "new.json"))).toBe(false);
  });
});

describe("get and set", () => {
  it("pass a text through a file unchanged", async () => {
    const { cwd, run, read } = folder();
    const { stdout } = await run(["get", "a.json", "Ask", "prompt"]);
    expect(stdout).toBe("one\ntwo\nthree");
    writeFileSync(join(cwd, "prompt.md"), `\uFEFF${stdout.replace("two", '"2"')}`);
    await run(["set", "a.json", "Ask", "prompt", "--from-file", "prompt.md", "--write"]);
    expect(read()).toBe(FLOW.replace("two", '\\"2\\"'));
  });

  it("mask a secret unless asked, and never write the mask back", async () => {
    const { run, read } = folder();
    const masked = await Promise.all(
      [
        ["get", "a.json", "ask"],
        ["get", "a.json", "ask", "apiKey"],
        ["outline", "a.json", "--format", "json"],
      ].map((args) => run(args)),
    );
    for (const { stdout } of masked)
      expect([stdout.includes("••••••"), stdout.includes("hunter2")]).toEqual([true, false]);
    expect((await run(["get", "a.json", "ask", "apiKey", "--reveal"])).stdout).toBe("hunter2-secret");
    expect([(await run(["set", "a.json", "ask", "apiKey", masked[1].stdout, "--write"])).status, read()]).toEqual([
      2,
      FLOW,
    ]);
  });

  it.each([
    [["limit", "5"], '"limit": 5'],
    [["on", "true"], '"on": true'],
    [["model", "5"], '"model": "5"'],
    [["model", "5", "--json"], '"model": 5'],
    [["limit", "--", "-1"], '"limit": -1'],
    [["extra", "x", "--create"], '"extra": "x"'],
  ])("read %j as the setting's type", async (args, expected) => {
    expect((await folder().run(["set", "a.json", "ask", ...args])).stdout).toContain(expected);
  });

  it.each([
    [["set", "a.json", "ask", "limit", "many"], /"limit" of "ask" takes a number/],
    [["set", "a.json", "ask", "modle", "x"], /no setting "modle". Did you mean "model"/],
    [["get", "a.json", "asq"], /No node has the id or title "asq". Did you mean "ask"/],
    [["set", "a.json", "ask", "model"], /either a value or --from-file/],
    [["set", "a.json", "ask", "model", "--from-file", "gone.md"], /gone.md: Cannot read/],
    [["apply", "a.json", "[{"], /not valid JSON, at line 1/],
  ])("refuse %j", async (args, reason) => {
    expect(await folder().run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(reason) });
  });
});

it("apply makes all of its edits or none", async () => {
  const { run, read } = folder();
  const edits = [
    { op: "add", type: "llm", title: "Check" },
    { op: "set", node: "Check", setting: "model", value: "big" },
    { op: "connect", source: "read", target: "Check" },
  ];
  const failed = await run(
    ["apply", "a.json", "-", "--write"],
    JSON.stringify([...edits, { op: "delete", nod: "read" }]),
  );
  expect([failed.stderr, read()]).toEqual([
    expect.stringMatching(/Edit 4 of 4: "nod" is no part .* "node"\? No edit was made/),
    FLOW,
  ]);
  await run(["apply", "a.json", JSON.stringify(edits), "--write"]);
  const { nodes, edges } = JSON.parse(read());
  expect([nodes[3].data, edges[2].target]).toEqual([
    expect.objectContaining({ label: "Check", model: "big", apiKey: "" }),
    nodes[3].id,
  ]);
});

it("check --apply makes the one fix, and refuses its id afterwards", async () => {
  const { run, read } = folder(textOf(edited(flow(), ({ edges }) => edges.push(edge("read", "writ")))));
  const { fixes } = JSON.parse((await run(["check", "a.json", "--format", "json"])).stdout).files[0].findings[0];
  const { id } = fixes.find(({ title }) => title.startsWith("Remove"));
  expect(new Set(fixes.map((fix) => fix.id)).size).toBe(2);
  expect([(await run(["check", "a.json", "--apply", id])).status, read()]).toEqual([0, textOf(flow())]);
  expect(await run(["check", "a.json", "--apply", id])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("stale"),
  });
});
