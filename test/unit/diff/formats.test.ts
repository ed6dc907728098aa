import { describe, expect, it } from "vitest";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { convertFile } from "../../../server/src/operations/convert";
import { makeFlow } from "../../support/make-flow.mjs";
import { afterEdit, diffOf, everyFormat, flow, linesOf } from "./flows";

describe("Weather", () => {
  const full = () => structuredClone(makeFlow(3));
  const essential = (value) => convertFile(requireWorkflow(JSON.stringify(value))).text;

  it("does not differ from its Essential form, unless that revives a port", () => {
    const value = full();
    expect(diffOf(value, essential(value)).different).toBe(false);
    value.nodes[0].data.inputs[1].isDeleted = true;
    expect(linesOf(diffOf(value, essential(value)))[1]).toBe("    data.inputs[keywords].isDeleted removed: true");
  });

  it("names an input by its id, and finds no frontend field inside its value", () => {
    const diff = afterEdit(({ nodes }) => (nodes[1].data.inputs[2].value[0].selected = true), full());
    expect(linesOf(diff)[1]).toBe("    parameters[tweets].selected added: true");
  });

  it("ignores no more when conversion is set to be unsafe", () => {
    const options = { unsafe: true, dropUnknown: true };
    expect(diffOf({ ...full(), mine: 1 }, { ...full(), mine: 2 }, options).different).toBe(true);
  });
});

describe("RAGFlow", () => {
  const step = (id, label, type, form) => ({ id, type, position: { x: 0, y: 0 }, data: { label, name: label, form } });
  const link = (target) => ({ id: target, source: "begin", target, sourceHandle: "start", targetHandle: "end" });
  const component = (name, params, upstream, downstream = []) => ({
    obj: { component_name: name, params },
    upstream,
    downstream,
  });
  const agent = () => ({
    graph: {
      nodes: [
        step("begin", "Begin", "beginNode", {}),
        step("ExeSQL:A", "ExeSQL", "ragNode", { host: "one", password: "abc" }),
        step("Categorize:B", "Categorize", "categorizeNode", {}),
      ],
      edges: [link("ExeSQL:A"), link("Categorize:B")],
    },
    components: {
      begin: component("Begin", {}, [], ["ExeSQL:A", "Categorize:B"]),
      "ExeSQL:A": component("ExeSQL", { host: "one", password: "abc" }, ["begin"]),
      "Categorize:B": component("Categorize", { category_description: { x1: {}, x2: {} } }, ["begin"]),
    },
  });
  const text = JSON.stringify(agent());

  it("shows a change to both copies once, and a change to the second alone by its path", () => {
    expect(linesOf(diffOf(text, text.replaceAll('"one"', '"two"'))).slice(1)).toEqual(['    host: "one" → "two"']);
    const diff = afterEdit(({ components }) => (components["ExeSQL:A"].obj.params.host = "two"), agent());
    expect(diff.nodes[0].values).toMatchObject([{ name: "components.ExeSQL:A.obj.params.host" }]);
  });

  it("masks a secret in both copies, and sees when they change differently", () => {
    const diff = diffOf(text, text.replace("abc", "xyz").replace("abc", "uvw"));
    expect(diff.nodes[0].values).toHaveLength(2);
    expect(everyFormat(diff).join()).not.toMatch(/abc|xyz|uvw/);
  });

  it("follows a rename into keys and lists", () => {
    expect(
      linesOf(
        diffOf(
          text,
          text.replaceAll("ExeSQL:A", "ExeSQL:Z").replace('"id":"ExeSQL:Z","source"', '"id":"ExeSQL:A","source"'),
        ),
      ),
    ).toEqual(['~ node ExeSQL:Z "ExeSQL" (ExeSQL), renamed from ExeSQL:A']);
  });

  it("shows a wire once, without its entries in the components", () => {
    const diff = afterEdit(({ graph, components }) => {
      graph.edges.shift();
      components.begin.downstream.shift();
      components["ExeSQL:A"].upstream = [];
    }, agent());
    expect(linesOf(diff)).toEqual(["- wire begin.start → ExeSQL:A.end"]);
  });

  it("gives the order of edges and of categories a meaning, and that of nodes none", () => {
    expect(afterEdit(({ graph }) => graph.nodes.reverse(), agent()).different).toBe(false);
    expect(linesOf(afterEdit(({ graph }) => graph.edges.reverse(), agent()))[1]).toBe("    graph.edges: order changed");
    const numbered = (first, second) => text.replace("x1", first).replace("x2", second);
    expect(diffOf(numbered(1, 2), numbered(2, 1)).nodes[0].values).toMatchObject([{ change: "reordered" }]);
  });
});

describe("ComfyUI prompts", () => {
  const prompt = () => ({
    1: { class_type: "Seed", inputs: { value: 1 } },
    2: { class_type: "Sampler", inputs: { seed: 5 } },
  });

  it("shows a value that became a wire", () => {
    expect(linesOf(afterEdit((value) => (value[2].inputs.seed = ["1", 0]), prompt()))).toEqual([
      "+ wire 1.0 → 2.seed",
      "~ node 2 (Sampler)",
      "    seed removed: 5",
    ]);
  });
});

it("compares runtime payloads, which have no graph", () => {
  const payload = (status) => ({ node_statuses: { a: { status } } });
  expect(linesOf(diffOf(payload("running"), payload("failed"), { dialect: "flowdrop" }))).toEqual([
    "~ workflow",
    '    node_statuses.a.status: "running" → "failed"',
  ]);
});

it("compares files of different formats, and says so", () => {
  const diff = diffOf(flow(), makeFlow(3));
  expect(linesOf(diff)[0]).toBe("~ format react-flow → weather");
  expect(diff.nodes).toHaveLength(6);
});
