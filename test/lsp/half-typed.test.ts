import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { hasCorpus, readCorpus } from "../support/corpus";
import { RICH } from "../support/lsp-client";
import { editing, print, URI } from "./fixtures";

const FILES = [
  "weather/tweet-strategy-7.wt",
  "flowdrop/full-1x/fact_check.json",
  "react-flow/pathview-pid.json",
  "ragflow/customer_feedback_dispatcher.json",
  "flowise/chatflows--llm-chain.json",
  "langflow/basic-prompting.json",
  "n8n/official--agent-output-parser.json",
  "comfyui/pairs/esrgan_example.workflow.json",
  "comfyui/pairs/esrgan_example.prompt.json",
];

const SLIPS = ['""', '"ti', '"note":', '"note": "a"', '"note": {', '"note": [{"a":', "}"];

describe.skipIf(!hasCorpus)("with a half-typed line at the top of the first node", () => {
  it.each(FILES)("%s is still understood, and never edited", async (name) => {
    const text = print(JSON.parse(readCorpus(name)));
    const { document, workflow } = requireWorkflow(text);
    const { nodes, edges } = workflow.graphs[0];
    const start = document.spanOf({ path: nodes[0].path, part: "value" }).start + 1;
    const [lineBreak] = /^\s+/.exec(text.slice(start));
    const mention = document.spanOf(edges.at(-1).source.at).start + 1;

    const client = await editing(text, { capabilities: RICH });
    async function answers(position) {
      const labels = (items) => items.map(({ label, name }) => label ?? name);
      const lenses = await client.ask("codeLens", URI);
      return {
        completion: labels(await client.ask("completion", URI, { position })),
        hover: (await client.ask("hover", URI, { position })).contents,
        definition: client.text(URI, (await client.ask("definition", URI, { position })).range),
        references: (await client.ask("references", URI, { position, context: { includeDeclaration: true } })).length,
        outline: labels(await client.ask("documentSymbol", URI)),
        lens: (await client.request("codeLens/resolve", lenses.at(-1))).command,
      };
    }
    const sound = await answers(client.positionAt(URI, mention));
    for (const typo of SLIPS) {
      const typed = lineBreak + typo;
      await client.change(URI, text.slice(0, start) + typed + text.slice(start));
      const position = client.positionAt(URI, mention + (mention > start ? typed.length : 0));
      expect(await answers(position), typo).toEqual(sound);
      await expect(client.ask("rename", URI, { position, newName: "77" })).rejects.toThrow("syntax error");
    }
  });
});
