import { describe, expect, it } from "vitest";
import { check, convert } from "../../server/src";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

describe.skipIf(!hasCorpus)("real FlowDrop files", () => {
  it.each(corpusFiles("flowdrop"))("%s has no error and no warning but of frontend fields", (name) => {
    const { dialect, findings } = check(readCorpus(name));
    const serious = findings.filter(({ severity }) => severity === "error" || severity === "warning");
    expect(dialect).toBe("flowdrop");
    expect(serious.filter(({ rule }) => rule !== "frontend-field")).toEqual([]);
  });

  it.each(corpusFiles("flowdrop/full-1x"))("%s converts by the storage rules", (name) => {
    const text = readCorpus(name);
    const expected = JSON.parse(text);
    const nodes = Object.values(expected.nodes);
    for (const node of nodes) for (const key of ["selected", "dragging", "deletable"]) delete node[key];
    for (const edge of Object.values(expected.edges)) delete edge.selected;
    expect(JSON.stringify(JSON.parse(convert(text).text))).toBe(JSON.stringify(expected));

    for (const node of nodes) {
      delete node.type;
      delete node.data.nodeId;
      node.data.metadata = { node_type_id: node.data.metadata.id };
    }
    expect(JSON.stringify(JSON.parse(convert(text, { unsafe: true }).text))).toBe(JSON.stringify(expected));
  });

  it.each(corpusFiles("flowdrop/stored-2x"))("%s is Essential already", (name) => {
    expect(convert(readCorpus(name), { unsafe: true }).edits).toEqual([]);
  });
});
