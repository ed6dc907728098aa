import { expect, it } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { drawComparison } from "../../../server/src/views/drawing/comparison";
import { pictureOf } from "../../../server/src/views/drawing/picture";
import { edge, flow, node } from "./flows";

const [before, after] = [flow(), flow()];
before.nodes[2].data.apiKey = "hunter2-removed";
after.nodes[1] = { ...after.nodes[1], id: "think", data: { ...after.nodes[1].data, model: "<big>" } };
after.nodes[2] = node("mail", 200, { to: "me" }, "mailer");
after.edges = [edge("read", "think"), edge("think", "mail")];
after.name = "Named";
const [earlier, file] = [before, after].map((value) => requireWorkflow(JSON.stringify(value)));

it("draws both versions as one graph, and gives each item its lines of the diff", () => {
  const { nodes, edges, otherChanges, summary } = pictureOf(file, { earlier });
  expect(nodes.map(({ id, changes, reveal }) => [id, changes?.[0][0], reveal !== undefined])).toEqual([
    ["read", undefined, true],
    ["think", "~", true],
    ["mail", "+", true],
    ["write", "-", false],
  ]);
  expect(nodes[1].changes[1]).toBe('    model: "small" → "<big>"');
  expect(
    edges.map(({ source, target, changes }) => `${nodes[source].id}>${nodes[target].id} ${changes?.[0][0]}`),
  ).toEqual(["read>think undefined", "think>mail +", "think>write -"]);
  expect(otherChanges).toEqual(["~ workflow", '    name added: "Named"']);
  expect(summary).toBe("1 node added · 1 node removed · 1 node changed · 1 wire added · 1 wire removed");
});

it("tells the kinds of change apart in words, keeps text as text, and masks the secrets of the old file", () => {
  const { svg } = drawComparison(earlier, file);
  for (const text of [">+ added<", ">− removed<", ">~ changed<", "&lt;big&gt;", "••••••"]) expect(svg).toContain(text);
  expect(svg).not.toMatch(/hunter2|<big>/);
});
