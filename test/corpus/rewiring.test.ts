import { describe, expect, test } from "vitest";
import { apply, check, diff, formatDiff, outline } from "../../server/src";
import { editableWorkflows, hasCorpus, readCorpus } from "../support/corpus";

const names = editableWorkflows();

/** Where a wire holds more than its ends, or the file's records of it disagree: all that may then differ. */
const EXCEPTIONS = {
  // The application gives these wires a type of its own.
  "react-flow/noodles-chargers.json": /^type$/,
  "react-flow/waldiez-planning.json": /^(?:type|hidden)$/,
  // Records that the file lacks are written, and those that it has twice are written once.
  "ragflow/extra/all-operators.json": /\.to\[|stream\[|edges$/,
  "ragflow/extra/components-only.json": /^downstream/,
  "flowise/agentflows--agentic-rag.json": /^sequentialNode/,
  "flowise/agentflows--essay-writing-grading.json": /^sequentialNode/,
  "flowise/agentflows--plan-and-execute.json": /^sequentialNode/,
  "comfyui/subgraphs/blueprint_depth_to_video_ltx_2_0.workflow.json": /^type$|linkIds/,
};

/** Cutting a wire from a subgraph's boundary to a widget takes each instance's value along, so it is not simply redrawn. */
const PROMOTED = /promote that widget/;

describe.skipIf(!hasCorpus)("disconnecting and connecting every wire again changes no meaning", () => {
  test.each(names)("%s", (name) => {
    const text = readCorpus(name);
    const { dialect, findings } = check(text);
    // A wire that is at fault cannot be drawn again.
    const faulty = findings.filter(({ rule }) => /^(?:dangling-edge|unknown-handle|type-mismatch|cycle)$/.test(rule));
    const wires = JSON.parse(outline(text, { format: "json" })).graphs.flatMap(({ id, title, wires }) =>
      wires.map((wire) => ({ ...wire, subgraph: id ?? title })),
    );
    let [result, refusals] = [text, []];
    for (const wire of wires) {
      try {
        result = apply(
          result,
          ["disconnect", "connect"].map((op) => ({ op, ...wire })),
          { dialect },
        ).text;
      } catch (error) {
        if (!PROMOTED.test(error.message)) refusals = [...refusals, error.message];
      }
    }
    const found = diff(text, result, { dialect });
    const changes = [found, ...found.nodes, ...found.wires, ...found.subgraphs].flatMap(({ values }) =>
      values.map((value) => value.name),
    );
    const unexpected = changes.filter((each) => !EXCEPTIONS[name]?.test(each));
    // Wires that the file has twice are one afterwards.
    const wiresOf = (source) =>
      new Set(
        JSON.parse(outline(source, { format: "json" })).graphs.flatMap((graph) =>
          graph.wires.map((wire) => JSON.stringify(wire)),
        ),
      );
    expect(wiresOf(result)).toEqual(wiresOf(text));
    expect(unexpected.length, formatDiff(found, "text")).toBe(0);
    expect(refusals.length, refusals.join("\n")).toBeLessThanOrEqual(faulty.length);
  });
});
