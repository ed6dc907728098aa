import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { bundle, runCli, tempFolder } from "../support/cli";
import { edge, flow } from "../unit/diff/flows";
import { edited, textOf } from "../unit/merge/sides";

const KEY = `sk-${"a1B2c3D4".repeat(5)}`;
const SOUND = textOf(flow());
const LONG = "line of a prompt\n".repeat(2000);
const FILES = {
  "served/broken.json": textOf(edited(flow(), ({ edges }) => (edges[1] = edge("ask", "writ")))),
  "served/keys.json": textOf(
    edited(flow(), ({ nodes }) =>
      Object.assign(nodes[1].data, { apiKey: "hunter2-secret", prompt: `Use ${KEY}.`, long: LONG }),
    ),
  ),
  "served/sound.json": SOUND,
  "served/package.json": '{ "token": "private" }',
  "served/notes.txt": SOUND,
  "outside/flow.json": SOUND,
};

let [folder, client] = [];
const read = (name) => readFileSync(join(folder, name), "utf8");

async function call(name, args) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  return (isError ? "ERROR " : "") + content[0].text;
}

beforeAll(async () => {
  folder = tempFolder(FILES);
  symlinkSync(join(folder, "outside/flow.json"), join(folder, "served/link.json"));
  symlinkSync(join(folder, "outside"), join(folder, "served/door"));
  symlinkSync(join(folder, "outside/new.json"), join(folder, "served/dangling.json"));
  await bundle("mcp");
  client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [await bundle("cli"), "mcp", join(folder, "served")] }),
  );
});
afterAll(() => client.close());

it("has a few tools, of which one writes", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => name + (annotations.readOnlyHint ? "" : "!"))).toEqual([
    "outline",
    "get",
    "check",
    "node_types",
    "edit!",
    "diff",
  ]);
});

it("leads an agent through finding and repairing a broken file", async () => {
  const path = "broken.json";
  expect((await call("check", {})).split("\n").map((line) => line.split(" ")[0])).toEqual([
    path,
    "keys.json",
    "sound.json",
    "Check",
  ]);
  expect(await call("outline", { path })).toContain("-> writ [missing]");
  const [, fix] = /fix (\S+): .*"write"/.exec(await call("check", { path }));

  expect(await call("edit", { path, fix, dry_run: true })).toMatch(
    /^Dry run.*^\+ wire ask → write$.*^No new findings/ms,
  );
  expect(read("served/broken.json")).toBe(FILES["served/broken.json"]);
  expect(await call("edit", { path, fix })).toMatch(/^Wrote broken\.json/);
  expect(await call("check", { path })).toBe("broken.json (react-flow): 0 errors, 0 warnings");
  expect(await call("diff", { path, old_path: "sound.json" })).not.toMatch(/^[-+~]/m);
  expect(await call("edit", { path, fix })).toMatch(/^ERROR .* check it again/);
});

it("starts a file, and says what its nodes take and still need", async () => {
  const path = "new.json";
  expect(await call("node_types", { path, dialect: "comfyui", query: "ksampler adv" })).toMatch(/^KSamplerAdvanced/);
  expect(await call("node_types", { path, dialect: "comfyui", type: "KSampler" })).toMatch(
    /^ {2}steps: number; min 1; .*^outputs: LATENT/ms,
  );
  const seed = { op: "set", node: "S", setting: "seed" };
  const edits = [
    { op: "add", type: "KSampler", title: "S" },
    { ...seed, json: "18446744073709551615" },
  ];
  expect(await call("edit", { path, dialect: "comfyui", edits })).toMatch(
    /still needs a wire into "model".*^\+ node 1 "S"/ms,
  );
  expect(await call("get", { path, node: "S", setting: "seed" })).toBe("18446744073709551615");
  expect(await call("edit", { path, edits: [{ ...seed, value: 2 ** 60 }] })).toMatch(/^ERROR .*"json"/);
  expect(await call("get", { path, node: "Nobody" })).toMatch(/^ERROR .*Call outline/);
});

it("masks secrets, refuses a masked value, and gives a long one in pages", async () => {
  const [path, node] = ["keys.json", "ask"];
  const prompt = await call("get", { path, node, setting: "prompt" });
  const replies = [
    prompt,
    await call("outline", { path }),
    await call("get", { path, node }),
    await call("check", { path }),
  ];
  replies.push(
    await call("edit", {
      path,
      dry_run: true,
      edits: [{ op: "set", node, setting: "apiKey", value: "other-secret-value" }],
    }),
  );
  expect(replies.join()).not.toMatch(/hunter2|a1B2c3D4|other-secret/);
  expect(
    await call("edit", { path, edits: [{ op: "set", node, setting: "prompt", value: `${prompt} More.` }] }),
  ).toMatch(/^ERROR .*stands for a secret/);
  expect(read("served/keys.json")).toBe(FILES["served/keys.json"]);

  const [, first, offset] = /^([^]*)\n\[.*"offset": (\d+)\.\]$/.exec(
    await call("get", { path, node, setting: "long" }),
  );
  expect(first + (await call("get", { path, node, setting: "long", offset: Number(offset) }))).toBe(LONG);
});

describe("reads and writes nothing else", () => {
  it.each([
    "../outside/flow.json",
    "link.json",
    "door/flow.json",
    "door/new.json",
    "dangling.json",
    "package.json",
    "notes.txt",
    "flowsift.json",
    ".git/x.json",
  ])("%s", async (path) => {
    const edits = [{ op: "add", type: "step" }];
    const replies = [
      await call("outline", { path }),
      await call("edit", { path, edits, dialect: "react-flow" }),
      await call("edit", { path: "sound.json", edits, like: path }),
    ];
    for (const each of replies) expect(each).toMatch(/^ERROR (?!.*(?:private|Internal))/);
    expect([
      read("outside/flow.json"),
      read("served/sound.json"),
      existsSync(join(folder, "outside/new.json")),
    ]).toEqual([SOUND, SOUND, false]);
  });
});

it("does not start on a folder that is not there", async () => {
  expect(await runCli(["mcp", join(folder, "gone")])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^flowsift: Cannot open/),
  });
});
