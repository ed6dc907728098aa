import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { tempFolder } from "../support/cli";
import { RICH } from "../support/lsp-client";
import { CLIENTS, codes, edge, editing, ESSENTIAL, FULL, node, print, START, titled, URI } from "./fixtures";

describe.each(CLIENTS)("diagnostics for a client with %s", (_, capabilities) => {
  it("follow the text, with exact ranges", async () => {
    const client = await editing(FULL.replaceAll("\n", "\r\n").replace("Step a", "😀 步骤"), { capabilities });
    const found = await client.diagnostics(URI);
    expect(codes(found)).toEqual(Array(4).fill("frontend-field"));
    expect(found[0]).toMatchObject({ source: "flowsift", severity: 2 });
    expect(found[0].tags).toEqual(capabilities === RICH ? [1] : undefined);
    expect(client.text(URI, found[0].range)).toBe('"selected": true');

    await client.change(
      URI,
      "zz",
      client.rangeOf(URI, "c", '"target": "b"\r\n    },\r\n    {\r\n      "id": "b-c",\r\n      "source": "b",'),
    );
    expect((await client.diagnostics(URI))[0]).toMatchObject({ code: "dangling-edge", severity: 1 });
    await client.change(URI, '{"name": "no workflow", "node_type": 1');
    expect(await client.diagnostics(URI)).toEqual([]);
    await client.change(URI, FULL);
    expect(await client.diagnostics(URI)).toHaveLength(4);
    await client.close(URI);
    expect(await client.diagnostics(URI)).toEqual([]);
  });

  it("stop at 1,000 with errors first, while conversion covers the whole file", async () => {
    const flow = (more) => ({
      nodes: Array.from({ length: 1500 }, (_, i) => node(`n${i}`, more)),
      edges: [edge("n1", "gone")],
    });
    const client = await editing(print(flow({ selected: true, dragging: true })), { capabilities });
    const found = await client.diagnostics(URI);
    expect(found).toHaveLength(1000);
    expect(found[0].code).toBe("dangling-edge");
    expect(found.at(-1).message).toContain("2,002 more findings");
    await client.perform(titled(await client.actions(URI, START, ["quickfix"]), "Convert"));
    expect(client.text(URI)).toBe(print(flow({})));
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
    expect(await client.diagnostics(uri), uri).toHaveLength(4);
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
  await client.open(other, '{"nodes": 3}');
  expect(await client.diagnostics(other)).toEqual([]);
});
