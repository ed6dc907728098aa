import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/cli";
import { RICH } from "../support/lsp-client";
import { pair } from "../support/weather";
import { CLIENTS, codes, edge, editing, ESSENTIAL, FULL, node, print, START, titled, URI } from "./fixtures";

describe.each(CLIENTS)("diagnostics for a client with %s", (_, capabilities) => {
  it("follow the text, with exact ranges", async () => {
    const client = await editing(FULL.replaceAll("\n", "\r\n").replace("Step a", "😀 步骤"), { capabilities });
    const found = await client.diagnostics(URI);
    expect(codes(found)).toEqual(Array(5).fill("frontend-field"));
    expect(found[1]).toMatchObject({ source: "flowsift" });
    expect(found[1].tags).toEqual(capabilities === RICH ? [1] : undefined);
    expect(client.text(URI, found[1].range)).toBe('"selected": true');

    await client.change(
      URI,
      "zz",
      client.rangeOf(URI, "c", '"target": "b"\r\n    },\r\n    {\r\n      "id": "b-c",\r\n      "source": "b",'),
    );
    expect((await client.diagnostics(URI))[0]).toMatchObject({ code: "dangling-edge", severity: 1 });
    await client.change(URI, '{"name": "no workflow", "node_type": 1');
    expect(await client.diagnostics(URI)).toEqual([]);
    await client.change(URI, FULL);
    expect(await client.diagnostics(URI)).toHaveLength(5);
    await client.close(URI);
    expect(await client.diagnostics(URI)).toEqual([]);
  });

  it("stop at 1,000 with errors first, while conversion covers the whole file", async () => {
    const flow = (more) => ({
      nodes: Array.from({ length: 1500 }, (_, i) => node(`n${i}`, more)),
      edges: Array.from({ length: 1200 }, (_, i) => edge(`n${i}`, `gone${i}`)),
    });
    const client = await editing(print(flow({ selected: true, dragging: true })), { capabilities });
    const found = await client.diagnostics(URI);
    expect(found).toHaveLength(1000);
    expect(found[0].code).toBe("dangling-edge");
    expect(found.at(-1).message).toContain("202 more findings");
    await client.perform(titled(await client.actions(URI, START, ["quickfix"]), "Convert"));
    expect(client.text(URI)).toBe(print(flow({})));
  });
});

describe("frontend fields", () => {
  const severities = (diagnostics) => diagnostics.map(({ severity }) => severity);

  it("that the application writes are hints, with one warning that offers the conversion", async () => {
    const client = await editing(FULL, { capabilities: RICH });
    const found = await client.diagnostics(URI);
    expect(severities(found)).toEqual([2, 4, 4, 4, 4]);
    expect(found[0].message).toMatch(/^4 frontend-only fields: selected \(2\) and dragging \(2\)\. Convert/);
    expect(found[0].tags).toBeUndefined();
    const convert = titled(await client.actions(URI, found[0].range, ["quickfix"]), "Convert");
    expect(convert.diagnostics).toContainEqual(found[0]);
  });

  it("stay one entry, however many there are", async () => {
    const nodes = Array.from({ length: 1500 }, (_, i) => node(`n${i}`, { selected: true }));
    const found = await (await editing(print({ nodes, edges: [] }))).diagnostics(URI);
    expect(found).toHaveLength(1000);
    expect(found.filter(({ severity }) => severity < 4)).toMatchObject([{ message: expect.stringMatching(/^1,500 /) }]);
  });

  it.each([
    ["error", [1, 4, 4, 4, 4]],
    ["info", [3, 4, 4, 4, 4]],
    ["hint", [4, 4, 4, 4]],
    ["off", []],
  ])("follow the configured severity %s", async (level, expected) => {
    const folder = tempFolder({ "flowsift.json": JSON.stringify({ rules: { "frontend-field": level } }) });
    const uri = pathToFileURL(join(folder, "flow.json")).href;
    expect(severities(await (await editing(FULL, {}, uri)).diagnostics(uri))).toEqual(expected);
  });

  it("that a specification names are each a warning", async () => {
    const flow = pair();
    for (const each of flow.nodes) each.selected = true;
    expect(severities(await (await editing(print(flow))).diagnostics(URI))).toEqual([2, 2]);
  });
});

it("works for every kind of URI", async () => {
  const client = await editing(ESSENTIAL);
  for (const uri of [
    "untitled:Untitled-1",
    "file:///c%3A/My%20Flows/%C3%BC.json",
    "file:///C:/a b/流.json",
    "vscode-vfs://host/a.json",
  ]) {
    await client.open(uri, FULL);
    expect(await client.diagnostics(uri), uri).toHaveLength(5);
  }
  expect(await client.request("flowsift/status", { uri: "file:///c%3A/a%20b/%E6%B5%81.json" })).toMatchObject({
    form: "full",
  });
});

it("points to the other place of a conflict", async () => {
  const client = await editing(print({ nodes: [node("a"), node("a")], edges: [] }), { capabilities: RICH });
  const [found] = await client.diagnostics(URI);
  expect(found.relatedInformation[0].location).toEqual({ uri: URI, range: client.rangeOf(URI, '"a"') });
});

it("leaves syntax errors to an editor that reports them, in its JSON languages only", async () => {
  const broken = ESSENTIAL.replace('"id": "c",', '"id": "c"');
  const client = await editing(broken, { initializationOptions: { editorChecksSyntax: true } });
  expect(await client.diagnostics(URI)).toEqual([]);
  await client.open("untitled:plain", broken, "plaintext");
  expect(codes(await client.diagnostics("untitled:plain"))).toEqual(["syntax-error"]);
});

it("names the limit that a file exceeds", async () => {
  const client = await editing(ESSENTIAL.replace('"Step a"', "[".repeat(600) + "]".repeat(600)));
  expect(await client.diagnostics(URI)).toMatchObject([{ code: "too-deep", message: expect.stringContaining("512") }]);
});

it("answers `unchanged` until the text or the settings change", async () => {
  const client = await editing(FULL, { capabilities: RICH });
  const { resultId: previousResultId } = await client.ask("diagnostic", URI);
  expect((await client.ask("diagnostic", URI, { previousResultId })).kind).toBe("unchanged");
  await client.notify("workspace/didChangeConfiguration", { settings: null });
  expect((await client.ask("diagnostic", URI, { previousResultId })).kind).toBe("full");
  expect(client.refreshes).toBe(1);
});

it("answers `unchanged` after an edit only if no finding has changed or moved", async () => {
  const client = await editing(FULL, { capabilities: RICH });
  let answer = await client.ask("diagnostic", URI);
  const kindAfter = async (text) => {
    await client.change(URI, text);
    answer = await client.ask("diagnostic", URI, { previousResultId: answer.resultId });
    return answer.kind;
  };
  expect(await kindAfter(FULL.replace("Step a", "First step"))).toBe("unchanged");
  expect(await kindAfter(FULL)).toBe("unchanged");
  expect(await kindAfter(`\n${FULL}`)).toBe("full");
  expect(await kindAfter(`\n${FULL.replace('"target": "b"', '"target": "z"')}`)).toBe("full");
  expect(await kindAfter(`\n${FULL.replace('"target": "b"', '"target": "y"')}`)).toBe("full");
  expect((await client.ask("diagnostic", URI, { previousResultId: "of another answer" })).kind).toBe("full");
});

it("follows flowsift.json, and shows its faults in workflows only", async () => {
  const folder = tempFolder({ "flowsift.json": '{"rules": {"frontend-field": "error"}}' });
  const [uri, other, config] = ["my flow.json", "other.json", "flowsift.json"].map(
    (name) => pathToFileURL(join(folder, name)).href,
  );
  const client = await editing(FULL, {}, uri);
  expect((await client.diagnostics(uri))[0].severity).toBe(1);

  writeFileSync(join(folder, "flowsift.json"), '{"rules": ');
  client.expectPush(uri);
  await client.notify("textDocument/didSave", { textDocument: { uri: config } });
  expect(await client.diagnostics(uri)).toMatchObject([
    { code: "configuration", message: expect.stringContaining("flowsift.json") },
  ]);
  expect(await client.execute("flowsift.server.convertToEssential", { uri })).toMatchObject({ ok: false });
  const { form, refusal } = await client.request("flowsift/status", { uri });
  expect([form, refusal.cause]).toEqual([undefined, "configuration error"]);
  await client.open(other, '{"nodes": 3}');
  expect(await client.diagnostics(other)).toEqual([]);
});
