import { readFileSync } from "node:fs";
import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, convert } from "../../../server/src";
import { fields } from "../../../server/src/dialects/weather/fields";
import { parseJson } from "../../../server/src/syntax";
import { messyLayout, runs } from "../../support/arbitraries";
import { LAYOUTS } from "../../support/layouts";
import { makeFlow } from "../../support/make-flow.mjs";
import { code, edge, feed, flow, input, node, output, pair } from "../../support/weather";

const converted = (value, options = {}) => {
  const result = convert(JSON.stringify(value), { dialect: "weather", ...options });
  return { ...result, value: JSON.parse(result.text) };
};
const withInput = (more) => flow([node("a", "code_node", [input("python_code", "x", more)])]);
const firstInput = ({ value }) => value.nodes[0].data.inputs[0];
const schema = (name) =>
  new Ajv({ strict: false }).compile(JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8")));

describe("to Essential", () => {
  test("keeps exactly what the classic edition keeps", () => {
    const { value, fieldsRemoved, bytesRemoved, text } = converted(makeFlow(10));
    const [first] = value.nodes;
    expect(Object.keys(first)).toEqual(["position", "id", "type", "version", "data"]);
    expect(Object.keys(first.data)).toEqual(["title", "description", "collection", "inputs", "outputs"]);
    expect(Object.keys(first.data.outputs[0])).toEqual(["id", "title", "type", "description", "handle"]);
    expect(Object.keys(value.edges[0])).toEqual(["id", "source", "target", "sourceHandle", "targetHandle"]);
    expect([fieldsRemoved, bytesRemoved]).toEqual([238, JSON.stringify(makeFlow(10)).length - text.length]);
  });

  test("the lean edition drops handle and options, and keeps a folded output", () => {
    const ports = [output("output_data", { handle: {}, isDeleted: true })];
    const value = flow([node("a", "code_node", [input("python_code", "x", { handle: {}, options: [] })], ports)]);
    const { data } = converted(value, { weatherEdition: "lean" }).value.nodes[0];
    expect([data.inputs, data.outputs]).toEqual([
      [input("python_code", "x")],
      [output("output_data", { isDeleted: true })],
    ]);
    expect(check(JSON.stringify(value), { weatherEdition: "lean" }).findings.map(({ rule }) => rule)).not.toContain(
      "deleted-port",
    );
  });

  test.each([
    ["valueDiff", { oldValue: "x", newValue: "y" }, { oldValue: "w", newValue: "x", accepted: true }],
    ["_actualValue", "other", "x"],
  ])("%s goes only when nothing is lost, or with unsafe", (key, precious, spent) => {
    const kept = converted(withInput({ [key]: precious }));
    expect([firstInput(kept)[key], kept.notes[0].kind]).toEqual([precious, "left"]);
    expect(firstInput(converted(withInput({ [key]: precious }), { unsafe: true }))).not.toHaveProperty(key);
    expect(firstInput(converted(withInput({ [key]: spent })))).not.toHaveProperty(key);
  });

  test("unknown keys stay unless dropUnknown is given, which never reaches into a value", () => {
    const value = { ...withInput({ mine: 1, value: { width: 1, mine: 2 } }), mine: 3 };
    value.nodes[0].data.mine = 4;
    expect(converted(value).value).toEqual(value);
    const dropped = converted(value, { dropUnknown: true });
    expect(dropped.text.match(/mine/g)).toHaveLength(1);
    expect([firstInput(dropped).value, dropped.value.nodes[0].version]).toEqual([{ width: 1, mine: 2 }, "latest"]);
  });

  test("a data.id that differs stays, and is reported", () => {
    const value = pair();
    value.nodes[0].data.id = "other";
    const result = converted(value);
    expect([result.value, result.notes.map(({ kind, pointer }) => `${kind} ${pointer}`)]).toEqual([
      value,
      ["left /nodes/0/data/id"],
    ]);
  });

  test("a deleted port is revived, or removed with its edges, and either is said", () => {
    const value = pair();
    value.nodes[0].data.outputs[0].isDeleted = true;
    const [kept, removed] = [converted(value), converted(value, { deletedPorts: "remove" })];
    expect([kept.value.nodes[0].data.outputs, kept.value.edges.length]).toEqual([[output("latest_tweets")], 1]);
    expect([removed.value.nodes[0].data.outputs, removed.value.edges]).toEqual([[], []]);
    expect([kept.notes[0].message, removed.notes[0].message]).toEqual([
      expect.stringContaining("revives"),
      expect.stringContaining("removed"),
    ]);
  });

  test("a file with a syntax error is refused", () => {
    expect(() => convert('{"nodes": [\n{"width": 1,}]}', { fileName: "a.wt" })).toThrow("line 2, column 12");
  });
});

describe("to Full", () => {
  test("adds sizes, menus and each node's edges, and values in the file win", () => {
    const value = pair();
    value.nodes[0].width = 1;
    value.edges[0].animated = true;
    const { nodes, edges } = converted(value, { to: "full" }).value;
    expect(edges).toEqual([{ ...value.edges[0], type: "default" }]);
    expect(nodes[0]).toMatchObject({ className: "", width: 1, height: 280, selected: false });
    expect(nodes[1]).toMatchObject({
      width: 320,
      height: 320,
      data: { id: "calc", edges, isDeepEdit: false, signals: [] },
    });
    expect(nodes[1].data.menuItems.map(({ key }) => key)).toEqual(["duplicate", "delete"]);
  });

  test.each([2, 4, "\t", 0])("is written as the file's own writer would (indent %j)", (indent) => {
    const { text } = convert(JSON.stringify(pair(), null, indent), { to: "full" });
    expect(text).toBe(JSON.stringify(JSON.parse(text), null, indent));
  });

  test("is for Weather only", () => {
    expect(() => convert("{}", { dialect: "react-flow", to: "full" })).toThrow("Only Weather");
  });
});

describe("in any layout", () => {
  const layouts = fc.oneof(messyLayout, fc.constantFrom(...Object.values(LAYOUTS)));
  const editions = fc.constantFrom("classic", "lean");

  test("the result is the same, and converting twice changes nothing", () => {
    fc.assert(
      fc.property(layouts, editions, fc.integer({ min: 1, max: 4 }), (layout, weatherEdition, size) => {
        const { text } = convert(layout(makeFlow(size)), { weatherEdition });
        expect(parseJson(text).value).toEqual(converted(makeFlow(size), { weatherEdition }).value);
        expect(convert(text, { weatherEdition }).text).toBe(text);
      }),
      runs(60),
    );
  });

  test("Essential to Full and back gives the same bytes", () => {
    const odd = flow([feed(), { ...code("calc"), data: {} }, null], [edge("feed:latest_tweets", "calc:x"), {}]);
    fc.assert(
      fc.property(layouts, fc.constantFrom(converted(makeFlow(3)).value, odd), (layout, value) => {
        const full = convert(layout(value), { to: "full" }).text;
        expect(convert(full, { to: "full" }).text).toBe(full);
        expect(convert(full).text).toBe(layout(value));
      }),
      runs(150),
    );
  });
});

describe("the schemas", () => {
  test("accept each form of a flow that has no finding", () => {
    expect(schema("weather-full")(makeFlow(10))).toBe(true);
    for (const weatherEdition of ["classic", "lean"]) {
      expect(schema("weather-essential")(converted(makeFlow(10), { weatherEdition }).value)).toBe(true);
    }
  });

  test("the Essential one rejects every field that is frontend-only in both editions", () => {
    const validate = schema("weather-essential");
    for (const { at } of fields.rows.filter(({ kind, when }) => kind === "frontend" && !when)) {
      const value = pair();
      const steps = at.replaceAll("[]", ".0").split(".");
      steps.slice(0, -1).reduce((owner, step) => owner[step], value)[steps.at(-1)] = 1;
      expect(validate(value), at).toBe(false);
    }
  });
});
