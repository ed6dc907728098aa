// Ports and outputs in the formats that name them in text, or in more than one place.
import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { hoverAt } from "../../../server/src/ide/hover";
import { definitionAt, occurrencesAt } from "../../../server/src/ide/navigation";
import { hasCorpus, readCorpus } from "../../support/corpus";
import { completed, labels, marked, ragflow, shown } from "./marked";

describe("an output that a prompt names", () => {
  const flow = (prompt, key = "content") => {
    const value = ragflow(prompt);
    value.graph.nodes[1].data.form = { outputs: { [key]: {} } };
    return value;
  };

  it.each([flow("{Agent:Ask@con‸tent} {Agent:Ask@other}"), flow("{Agent:Ask@content} {Agent:Ask@other}", "con‸tent")])(
    "is found from its use and from its declaration: %#",
    (source) => {
      const [file, offset] = marked(source);
      const use = '"{Agent:Ask@«content»} {Agent:Ask@other}"';
      const spans = occurrencesAt(file, offset).map(({ span }) => span);
      expect(shown(file, spans)).toEqual(['"«content»": {}', use, use]);
      expect(shown(file, [definitionAt(file, offset)])).toEqual(['"«content»": {}']);
      expect(hoverAt(file, offset).markdown).toMatch(/Output `content`[^]*Agent:Ask/);
    },
  );

  it.each([
    ["Say {‸", "Say {Agent:Ask@content}"],
    ["Say {‸}", "Say {Agent:Ask@content}"],
    ["{Agent:‸Old@text} now", "{Agent:Ask@content} now"],
    ["{‸now", "{Agent:Ask@content}now"],
  ])("is completed in %s", (before, after) => {
    const { graph } = JSON.parse(completed(flow(before), "Agent:Ask@content"));
    expect(graph.nodes[2].data.form.content).toEqual([after]);
  });
});

it("a node that lists no outputs is offered its type's", () => {
  const flow = { nodes: [{ id: "a", type: "price_node" }], edges: [{ source: "a", sourceHandle: "‸" }] };
  expect(labels(flow, { dialect: "weather" })).toEqual(["data"]);
});

const FILES = [
  "flowdrop/full-1x/accessibility.json",
  "langflow/basic-prompting.json",
  "flowise/chatflows--query-engine.json",
];

describe.skipIf(!hasCorpus).each(FILES)("a port of %s", (name) => {
  it("has the same uses, seen from any of them", () => {
    const file = requireWorkflow(readCorpus(name));
    const { source } = file.workflow.graphs[0].edges.find((edge) => edge.source.port?.path);
    const uses = occurrencesAt(file, file.document.spanOf(source.handlePath).end - 2);
    const declaration = uses.find(({ defines }) => defines).span;
    expect(file.document.text.slice(declaration.start, declaration.end)).toBe(source.port.id);
    for (const { span } of uses) expect(occurrencesAt(file, span.end - 1)).toEqual(uses);
  });
});
