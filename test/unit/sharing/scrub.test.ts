import { expect, test } from "vitest";
import { scrub } from "../../../server/src";
import { LAYOUTS } from "../../support/layouts";
import * as flowise from "../flowise/build";
import * as langflow from "../langflow/build";
import * as ragflow from "../ragflow/fixtures";

const KEY = "Qz7mK2pV9xLw4RtB8nYc3HdF6gJs5AeU";
const canvas = (data, id = "a") => ({ nodes: [{ id, position: { x: 0, y: 0 }, data }], edges: [] });
const scrubbed = (value) => JSON.parse(scrub(JSON.stringify(value)).text);

test.each([
  ["/home/someone/data/sales.csv", "sales.csv"],
  ["/Users/Some One/My Files/sales 2.csv", "sales 2.csv"],
  ["N:\\AI\\ComfyUI\\output\\clip.mp4", "clip.mp4"],
  ['open("C:/Users/someone/in.txt") and /home/someone/out.txt', 'open("in.txt") and out.txt'],
  ["file:///home/someone/a.pdf", "a.pdf"],
  ["/home/someone/", "~"],
  ...[
    "/usr/bin/env",
    "/home/node/.n8n-files/in.csv",
    "https://example.com/home/a/b.png",
    "/home/settings",
    'print("Q:\\n")',
  ].map((same) => [same, same]),
])("the path in %s", (file, expected) => {
  expect(scrubbed(canvas({ file })).nodes[0].data.file).toBe(expected);
});

test.each(Object.keys(LAYOUTS))("every other byte stays, in the layout %s", (name) => {
  const text = LAYOUTS[name](canvas({ url: `https://example.com/?api_key=${KEY}&q=1`, limit: 3 }));
  expect(scrub(text).text).toBe(text.replace(KEY, ""));
});

test("what went is listed by place", () => {
  const { removed, summary } = scrub(JSON.stringify(canvas({ password: KEY, file: "D:/a/b.png" }), null, 1));
  expect(removed).toEqual([
    { kind: "secret", what: "a secret", pointer: "/nodes/0/data/password", position: { line: 10, column: 17 } },
    { kind: "path", what: "a path", pointer: "/nodes/0/data/file", position: { line: 11, column: 14 } },
  ]);
  expect(summary).toContain("1 secret and 1 path");
});

test("copies go too: in a label, a comment and a repeated key", () => {
  const text = JSON.stringify(canvas({ label: "hunter2", password: "hunter2", api_key: "", note: `It is ${KEY}.` }))
    .replace('"api_key"', `"api_key": "${KEY}", "api_key"`)
    .replace("{", `{ // was ${KEY}\n`);
  expect(scrub(text).text).not.toMatch(/hunter2|Qz7m/);
});

test("a secret that is a node's id is left, and said to be", () => {
  const { text, left } = scrub(JSON.stringify(canvas({ api_key: KEY }, KEY)));
  expect(JSON.parse(text).nodes[0]).toMatchObject({ id: KEY, data: { api_key: "" } });
  expect(left.map(({ pointer }) => pointer)).toEqual(["/nodes/0/id"]);
});

test("RAGFlow's conversation and knowledge base ids go", () => {
  const value = { ...ragflow.chain(), history: [["user", "My salary?"]], path: ["begin"] };
  const id = value.graph.nodes[1].id;
  ragflow.inBoth(value, id, (settings) => (settings.kb_ids = ["0123456789abcdef0123456789abcdef"]));
  expect(JSON.stringify(value)).toContain("salary");
  expect(JSON.stringify(scrubbed(value))).not.toMatch(/salary|0123456789/);
});

test("the ids of a Flowise credential and a Langflow account go", () => {
  const id = "3f2b8c1e-9d4a-4b7e-8c21-5a6f0e1d2c3b";
  const chatflow = flowise.chatflow();
  chatflow.nodes[0].data.credential = id;
  expect(scrubbed(chatflow).nodes[0].data.credential).toBe("");
  expect(scrubbed({ ...langflow.flow([]), user_id: id, folder_id: id })).toEqual(langflow.flow([]));
});

test("a broken file is refused", () => {
  expect(() => scrub(JSON.stringify(canvas({ api_key: KEY })).slice(0, -1))).toThrow(/syntax error/);
});
