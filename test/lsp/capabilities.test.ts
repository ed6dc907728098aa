import { expect, it } from "vitest";
import { COMMANDS } from "../../server/src/lsp/protocol";
import { RICH } from "../support/lsp-client";
import { editing, ESSENTIAL, FULL, START, titled, URI } from "./fixtures";

it("hovers in plain text unless Markdown is declared", async () => {
  const hoverFor = async (capabilities) => {
    const client = await editing(ESSENTIAL.replace("Step a", "**a** `b` \\\\c"), { capabilities });
    return (await client.ask("hover", URI, { position: client.rangeOf(URI, '"a"').start })).contents;
  };
  expect(await hoverFor({})).toEqual({ kind: "plaintext", value: "**a** `b` \\c, node a\n\n- Feeds: b" });
  expect(await hoverFor(RICH)).toMatchObject({ kind: "markdown", value: expect.stringContaining("node `a`") });
});

it("gives code actions as commands unless literals are declared", async () => {
  const client = await editing(FULL, { capabilities: { workspace: { applyEdit: true } } });
  expect(client.server.codeActionProvider).toBe(true);
  const commands = await client.actions(URI, client.rangeOf(URI, "selected"));
  for (const each of commands) {
    expect(Object.keys(each)).toEqual(["title", "command", "arguments"]);
    expect(client.server.executeCommandProvider.commands).toContain(each.command);
  }
  const run = ({ command, arguments: args }) => client.execute(command, ...args);
  await run(titled(commands, "Convert"));
  await run(titled(commands, "Remove"));
  expect(client.text(URI)).toBe(ESSENTIAL);
  expect(client.shown).toEqual([
    expect.stringContaining("Removed 4 fields"),
    expect.stringContaining("changed meanwhile"),
  ]);
});

it("asks for no edit of a client that does not apply them, and says so", async () => {
  const client = await editing(FULL, { capabilities: {} });
  expect(client.server.codeActionProvider).toBe(false);
  expect(await client.actions(URI, START)).toEqual([]);
  expect(await client.execute(COMMANDS.convertToEssential, { uri: URI })).toMatchObject({
    ok: false,
    summary: expect.stringContaining("workspace/applyEdit"),
  });
  expect(await client.diagnostics(URI)).toHaveLength(5);
});
