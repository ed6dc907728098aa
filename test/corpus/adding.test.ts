import { describe, expect, test } from "vitest";
import { add, apply, check, diff, outline, set } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { addableTypes } from "../../server/src/operations/editing/add-node";
import { makeRandom, pick } from "../../server/src/util/random";
import { runs } from "../support/arbitraries";
import { editableWorkflows, hasCorpus, readCorpus } from "../support/corpus";

/** What is true of a node that is not wired or filled in yet, or was true of its model. */
const UNFINISHED =
  /\[(?:missing-input|empty-input|missing-start|missing-end|wrong-app-mode|missing-entry|extra-start|second-input|no-output-node|un(?:connected|reachable|ready)-\w+|dead-reference|empty-route|broken-branch|unresolved-variable|cannot-run|unknown-input)\]$/;
const faultsIn = ({ notes }) => notes.filter((note) => /^Line \d+ now has/.test(note) && !UNFINISHED.test(note));

test.each(["weather", "ragflow", "flowise", "comfyui", "comfyui-api", "dify"])(
  "a node of every built-in %s type is whole",
  (dialect) => {
    const blank = apply("", [], { dialect }).text;
    // These have meaning only inside a container.
    const types = addableTypes(requireWorkflow(blank, { dialect })).filter(
      (type) => !/^(?:\w+Item|ExitLoop|loop-end)$/.test(type),
    );
    expect(types.length).toBeGreaterThan(10);
    const faults = types.flatMap((type) => faultsIn(add(blank, type, { dialect })).map((fault) => `${type}: ${fault}`));
    expect(faults.length, faults.join("\n")).toBe(0);
  },
);

const names = editableWorkflows();
const { seed, numRuns } = runs(1);

describe.skipIf(!hasCorpus).each(names)("%s", (name) => {
  const text = hasCorpus ? readCorpus(name) : "";
  const random = makeRandom(seed + text.length);

  test("takes a node like one of its own, and a new text, and nothing else changes", () => {
    const { dialect } = check(text);
    const { nodes = [], id, title } = JSON.parse(outline(text, { format: "json" })).graphs[0] ?? {};
    const subgraph = id ?? (text.startsWith("[") ? title : undefined);
    const plain = nodes.filter(({ type }) => type && !/^[\da-f-]{36}$|^(?:GroupNode|\w+Item|ExitLoop)$/.test(type));
    for (let run = 0; run < numRuns && plain.length > 0; run++) {
      const node = pick(random, plain);
      const result = add(text, node.type, { dialect, subgraph, like: text });
      const added = diff(text, result.text, { dialect });
      expect([[...new Set(added.nodes.map(({ change }) => change))], added.wires, added.values], node.type).toEqual([
        ["added"],
        [],
        [],
      ]);
      expect(faultsIn(result).length, faultsIn(result).join("\n")).toBe(0);

      const [setting] =
        Object.entries(node.settings).find(([, value]) => typeof value === "string" && value.length > 80) ?? [];
      if (!setting) continue;
      const changed = diff(text, set(text, node.id, setting, "New\ntext", { dialect, subgraph }).text, { dialect });
      expect(
        changed.nodes.map(({ id, values }) => [id, values.length]),
        setting,
      ).toEqual([[node.id, 1]]);
    }
  });
});
