import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { completionsAt } from "../../../server/src/ide/completion";
import { hoverAt } from "../../../server/src/ide/hover";
import { makeRandom, pick } from "../../../server/src/util/random";
import { runs } from "../../support/arbitraries";
import { DIGEST, FILE_NAME, siblingsOf, SITE } from "../../support/drupal";
import { completed, labels } from "./marked";

/** A FlowDrop workflow whose edges are written as `edges`. */
const flow = (edges) => `langcode: en
id: digest
label: Digest
edges:${edges}
nodes:
  -
    id: load.1
    data: { metadata: { node_type_id: load } }
  -
    id: '17'
    data: { metadata: { node_type_id: save } }
`;
const edge = (lines) => flow(`\n  -\n    id: e\n    ${lines}`);

describe("node ids", () => {
  it.each([
    ["source: ‸", "load.1", "source: load.1"],
    ["source: ‸ # note", "17", "source: '17' # note"],
    ["source: l‸xx", "load.1", "source: load.1"],
    ["source: 1‸", "17", "source: '17'"],
    ["source: '‸'", "load.1", "source: 'load.1'"],
    ['source: "lo‸\n    target: x', "load.1", 'source: "load.1"\n    target: x'],
    ["half typed\n    source: ‸", "load.1", "half typed\n    source: load.1"],
  ])("are offered in %j", (before, label, after) => {
    expect(labels(edge(before))).toEqual(["load.1", "17"]);
    expect(completed(edge(before), label)).toBe(edge(after));
  });

  it("are offered inside braces", () => {
    expect(completed(flow(" [{ source: ‸ }]"), "17")).toBe(flow(" [{ source: '17' }]"));
  });
});

describe("keys", () => {
  it.each([
    ["‸", "source: "],
    ["sou‸", "source: "],
    ["sou‸\n    target: x", "source: \n    target: x"],
    ["sor‸ce: x", "source: x"],
  ])("are offered in %j", (before, after) => {
    expect(labels(edge(before))).not.toContain("id");
    expect(completed(edge(before), "source")).toBe(edge(after));
  });

  it("are those of the map that the line is indented for", () => {
    expect(labels(flow("\n  -\n    sou‸"))).toContain("source");
    const atRoot = labels(flow("\n  -\n    id: e\n‸"));
    expect(atRoot).toContain("description");
    expect(atRoot).not.toContain("source");
  });
});

it.each(["# sou‸", "source:‸", "source: 'x'‸"])("nothing is offered in %j", (line) => {
  expect(labels(edge(line))).toEqual([]);
});

it("an edge is offered after a dash, with a tab stop for each end", () => {
  expect(completed(flow("\n  - e‸"), "edge", "snippet")).toBe(flow("\n  - id: edge_1\n  source: '$1'\n  target: '$2'"));
});

it("an empty file is offered a workflow", () => {
  expect(labels("‸", { fileName: "flowdrop_workflow.flowdrop_workflow.digest.yml" })).toEqual(["workflow"]);
});

it("whatever is typed anywhere, each completion replaces a stretch of the cursor's line that holds the cursor", () => {
  const { seed, numRuns } = runs(300);
  const random = makeRandom(seed);
  const options = { fileName: FILE_NAME, siblings: siblingsOf(SITE) };
  let offered = 0;
  for (let run = 0; run < numRuns; run++) {
    const at = Math.floor(random() * DIGEST.length);
    const typed = pick(random, [
      "",
      "",
      "'",
      '"',
      "[",
      "{",
      ": ",
      "- ",
      "\n",
      "\n    ",
      "\n    so",
      "|\n  ",
      "*",
      "&a ",
      "? ",
      "#",
    ]);
    const text = DIGEST.slice(0, at) + typed + DIGEST.slice(at + pick(random, [0, 0, 3, 9999]));
    const [file, offset] = [requireWorkflow(text, options), at + typed.length];
    hoverAt(file, offset, []);
    for (const { span } of completionsAt(file, offset)) {
      expect([span.start <= offset, offset <= span.end, text.slice(span.start, span.end).includes("\n")], text).toEqual(
        [true, true, false],
      );
      offered++;
    }
  }
  expect(offered).toBeGreaterThan(numRuns);
});
