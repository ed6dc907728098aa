import { describe, expect, it } from "vitest";
import { check, convert, rename } from "../../server/src";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

const DEFECTS = {
  "flowise/chatflows--context-chat-engine.json": ["error unknown-handle /edges/4/sourceHandle"],
  "flowise/chatflows--query-engine.json": ["error unknown-handle /edges/0/sourceHandle"],
};

describe.skipIf(!hasCorpus)("real Flowise files", () => {
  it.each(corpusFiles("flowise"))("%s has its known defects and no other", (name) => {
    const { dialect, findings } = check(readCorpus(name), { rules: { "frontend-field": "off" } });
    expect(dialect).toBe("flowise");
    expect(findings.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`)).toEqual(
      DEFECTS[name] ?? [],
    );
  });

  it.each(corpusFiles("flowise"))("%s loses only editor state", (name) => {
    const text = readCorpus(name);
    const expected = JSON.parse(text);
    for (const node of expected.nodes) {
      const size = node.type === "iteration" ? [] : ["width", "height"];
      for (const key of ["selected", "dragging", "resizing", "positionAbsolute", ...size]) delete node[key];
      delete node.data.selected;
    }
    for (const edge of expected.edges) delete edge.selected;
    expect(JSON.stringify(JSON.parse(convert(text).text))).toBe(JSON.stringify(expected));
  });

  it.each(corpusFiles("flowise"))("%s keeps no trace of a renamed id", (name) => {
    const text = readCorpus(name);
    for (const { id } of JSON.parse(text).nodes) {
      const newId = `re${id}`;
      expect(
        rename(text, id, newId).text === text.replace(new RegExp(`(?<![A-Za-z0-9])${id}\\b`, "g"), newId),
        id,
      ).toBe(true);
    }
  });
});
