import { describe, expect, it } from "vitest";
import { check, convert, rename } from "../../server/src";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

const DEFECTS = {
  "flowise/chatflows--context-chat-engine.json": ["warning unknown-handle /edges/4/sourceHandle"],
  "flowise/chatflows--query-engine.json": ["warning unknown-handle /edges/0/sourceHandle"],
};

const alarmsIn = (text) =>
  check(text, { rules: { "frontend-field": "off" } }).findings.filter(
    ({ severity }) => severity === "error" || severity === "warning",
  );

/** Each way to break one node of a flow, as a change to make in a copy. */
function* damagesOf({ nodes, edges }, index) {
  const { id, type, parentNode, data } = nodes[index];
  const cut = (flow, isCut) => (flow.edges = flow.edges.filter((edge) => !isCut(edge)));
  for (const anchor of data.inputAnchors.filter(({ optional }) => !optional)) {
    yield (flow) =>
      cut(flow, ({ targetHandle }) => targetHandle === anchor.id) && (flow.nodes[index].data.inputs[anchor.name] = "");
  }
  if (type === "agentFlow" && !parentNode && edges.some(({ target }) => target === id))
    yield (flow) => cut(flow, ({ target }) => target === id);
  for (const { name, type: kind, show } of data.inputParams) {
    const isClosed = kind === "number" || (kind === "options" && !/model|region/i.test(name));
    if (isClosed && !show) yield (flow) => (flow.nodes[index].data.inputs[name] = "impossible");
  }
  if (Array.isArray(data.inputs.conditions))
    yield (flow) => (flow.nodes[index].data.inputs.conditions[0].operation = "resembles");
}

describe.skipIf(!hasCorpus)("real Flowise files", () => {
  it.each(corpusFiles("flowise"))("%s has its known defects and no other", (name) => {
    const { dialect, findings } = check(readCorpus(name), { rules: { "frontend-field": "off" } });
    expect(dialect).toBe("flowise");
    expect(
      findings
        .filter(({ severity }) => severity !== "hint" && severity !== "info")
        .map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`),
    ).toEqual(DEFECTS[name] ?? []);
  });

  it.each(corpusFiles("flowise"))(
    "%s is found broken at the node that lost an input or has an impossible value",
    (name) => {
      const text = readCorpus(name);
      const original = JSON.parse(text);
      const damages = original.nodes.flatMap((_, index) =>
        Array.from(damagesOf(original, index), (damage) => [index, damage]),
      );
      expect(damages).not.toEqual([]);
      for (const [index, damage] of damages) {
        const flow = JSON.parse(text);
        damage(flow);
        const pointers = alarmsIn(JSON.stringify(flow)).map(({ pointer }) => pointer);
        expect(pointers, `${flow.nodes[index].id}: ${damage}`).toContainEqual(
          expect.stringMatching(`^/nodes/${index}/`),
        );
      }
    },
  );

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
