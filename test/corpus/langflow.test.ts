import { describe, expect, it } from "vitest";
import { check, convert, rename } from "../../server/src";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

describe.skipIf(!hasCorpus)("real Langflow files", () => {
  it.each(corpusFiles("langflow"))("%s has nothing wrong", (name) => {
    const result = check(readCorpus(name), { rules: { "frontend-field": "off" } });
    expect(result.dialect).toBe("langflow");
    expect(result.findings.filter(({ severity }) => severity !== "hint")).toEqual([]);
  });

  it.each(corpusFiles("langflow"))("%s loses only editor state", (name) => {
    const text = readCorpus(name);
    const expected = JSON.parse(text);
    for (const node of expected.data.nodes) {
      for (const key of ["selected", "dragging", "resizing", "positionAbsolute"]) delete node[key];
      if (node.type !== "noteNode") delete node.measured;
    }
    for (const edge of expected.data.edges) for (const key of ["selected", "animated", "className"]) delete edge[key];
    expect(JSON.stringify(JSON.parse(convert(text).text))).toBe(JSON.stringify(expected));
  });

  it.each(corpusFiles("langflow"))("%s keeps no trace of a renamed id", (name) => {
    const text = readCorpus(name);
    for (const { id } of JSON.parse(text).data.nodes) {
      expect(rename(text, id, `${id}x`).text === text.replaceAll(id, `${id}x`), id).toBe(true);
    }
  });
});
