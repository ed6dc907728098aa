import { afterAll, beforeAll, expect, test } from "vitest";
import { apply, check, get, outline, set } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { completionsAt } from "../../server/src/ide/completion";
import { applyEdits } from "../../server/src/syntax/text-edits";
import { BASIC, startClient } from "../support/lsp-client";
import { SAMPLES } from "../support/samples";

const PROMPT = 'Answer "briefly".\nThe topic is {begin@topic}.';
const RAGFLOW = set(SAMPLES.ragflow, "Agent:Writer", "sys_prompt", PROMPT, { create: true }).text;

let client;
beforeAll(async () => void (client = await startClient({ capabilities: { ...BASIC, window: { showMessage: {} } } })));
afterAll(() => client.stop());

async function openText(uri) {
  await client.open(uri, RAGFLOW);
  const [{ key, extension, ranges }] = await client.request("flowsift/texts", { uri });
  expect([key.setting, extension, ranges.length]).toEqual(["sys_prompt", "md", 2]);
  return key;
}

test("a long value is read unescaped and saved to every copy, unless it changed meanwhile", async () => {
  const key = await openText("file:///saved.json");
  expect((await client.request("flowsift/text", key)).text).toBe(PROMPT);
  expect((await client.request("flowsift/saveText", { ...key, expected: PROMPT, draft: "New" })).ok).toBe(true);
  expect(client.text(key.uri)).toBe(RAGFLOW.replaceAll(JSON.stringify(PROMPT), '"New"'));
  expect(await client.request("flowsift/saveText", { ...key, expected: PROMPT, draft: "Newer" })).toMatchObject({
    ok: false,
    summary: expect.stringContaining("has changed"),
  });
});

test("a draft has its dead references marked, and completes live ones", async () => {
  const key = await openText("file:///draft.json");
  const findings = await client.request("flowsift/checkText", { ...key, draft: "A\n{Agent:Gone@content}" });
  expect(findings).toMatchObject([{ rule: "dead-reference", start: 3, end: 13 }]);
  const items = await client.request("flowsift/completeText", { ...key, draft: "A\n{beg", offset: 6 });
  expect(items).toContainEqual(expect.objectContaining({ start: 3, end: 6, text: "begin@topic}" }));
});

test("any editor can add a node and wire it, by answering questions", async () => {
  const uri = "file:///built.json";
  await client.open(uri, SAMPLES.comfyui);
  const line = SAMPLES.comfyui.slice(0, SAMPLES.comfyui.indexOf('"type"')).split("\n").length - 1;
  const range = { start: { line, character: 8 }, end: { line, character: 8 } };
  for (const [title, answer] of [
    ["Add a node", /^PreviewImage$/],
    ["Connect node", /PreviewImage/],
  ]) {
    client.answer = (actions) => actions.find((action) => answer.test(action.title));
    const actions = await client.request("textDocument/codeAction", {
      textDocument: { uri },
      range,
      context: { diagnostics: [] },
    });
    expect(
      (await client.request("workspace/executeCommand", actions.find((each) => each.title.startsWith(title)).command))
        .ok,
    ).toBe(true);
  }
  expect(get(client.text(uri), "PreviewImage").wires).toMatchObject([{ output: "IMAGE", input: "images" }]);
});

test.each(Object.entries(SAMPLES).filter(([dialect]) => !dialect.startsWith("comfyui") && dialect !== "n8n"))(
  "an edge snippet mends a %s file that lost a wire",
  (dialect, sample) => {
    const wire = JSON.parse(outline(sample, { format: "json" })).graphs[0].wires[0];
    const cut = apply(sample, [{ op: "disconnect", ...wire }]).text;
    const [list] = [...cut.matchAll(/"edges": \[/g)].slice(-1);
    const offset = list.index + list[0].length;
    const snippet = completionsAt(requireWorkflow(cut), offset).find(({ label }) =>
      new RegExp(`^edge ${wire.source}\\S* → ${wire.target}`).test(label),
    );
    const edits = [{ ...snippet.span, text: snippet.text }, ...(snippet.elsewhere ?? [])].sort(
      (a, b) => a.start - b.start,
    );
    const rulesOf = (text) => check(text).findings.map(({ rule }) => rule);
    expect(rulesOf(applyEdits(cut, edits))).toEqual(rulesOf(sample));
  },
);
