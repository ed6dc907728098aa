import { describe, expect, test } from "vitest";
import { apply, check, diff, formatDiff, outline } from "../../server/src";
import { parseJson } from "../../server/src/syntax";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";

const names = corpusWorkflows().filter((name) => parseJson(readCorpus(name)).errors.length === 0);

/** Where a wire holds more than its ends, or the file's records of it disagree: all that may then differ. */
const EXCEPTIONS = {};

describe.skipIf(!hasCorpus)("disconnecting and connecting every wire again changes no meaning", () => {
  test.each(names)("%s", (name) => {
    const text = readCorpus(name);
    const { dialect, findings } = check(text);
    // A wire that is at fault cannot be drawn again.
    const faulty = findings.filter(({ rule }) => /^(?:dangling-edge|unknown-handle|type-mismatch|cycle)$/.test(rule));
    const wires = JSON.parse(outline(text, { format: "json" })).graphs.flatMap(({ id, wires }) =>
      wires.map((wire) => ({ ...wire, subgraph: id })),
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
        refusals = [...refusals, error.message];
      }
    }
    const found = diff(text, result, { dialect });
    const changes = [found, ...found.nodes, ...found.wires, ...found.subgraphs].flatMap(({ values }) =>
      values.map((value) => value.name),
    );
    const unexpected = changes.filter((each) => !EXCEPTIONS[name]?.test(each));
    const lost = found.wires.filter(({ change }) => change !== "changed");
    expect(unexpected.length + lost.length, formatDiff(found, "text")).toBe(0);
    expect(refusals.length, refusals.join("\n")).toBeLessThanOrEqual(faulty.length);
  });
});
