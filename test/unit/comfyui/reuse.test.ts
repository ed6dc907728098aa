import { describe, expect, it } from "vitest";
import { exportFile } from "../../../server/src/operations/export";
import {
  chain,
  changed,
  exported,
  nested,
  node,
  objectInfo,
  open,
  promptOf,
  subgraph,
  summary,
  uuid,
  workflow,
  workflowV1,
} from "./build";

async function edited(value, request, options = { objectInfo }) {
  const result = JSON.parse((await exported(value, { seed: 1, ...request }, options)).text);
  expect(summary(result)).toEqual([]);
  return result;
}
const clone = (value, nodes, more = {}, options = undefined) =>
  edited(value, { context: "clone", nodes, ...more }, options);
const promote = (value, nodes, widgets = [], options = undefined) =>
  edited(value, { context: "subgraph-promote", nodes, widgets }, options);

describe("cloning ComfyUI nodes", () => {
  it.each([workflow, workflowV1])("copies inner links under new ids, and leaves the others behind", async (make) => {
    const result = await clone(chain(make), ["2", "3"]);
    const prompt = await promptOf(result);
    expect(prompt[51].inputs).toEqual({ radius: 5 });
    expect(prompt[52].inputs.images).toEqual(["51", 0]);
    expect(result.nodes.slice(0, 3)).toEqual(chain(make).nodes);
    expect(result.last_link_id ?? result.state.lastLinkId).toBe(201);
  });

  it("gives a subgraph its own definitions, at every depth, however often it is done", async () => {
    const value = workflow(
      [node(1, uuid(2))],
      [],
      [subgraph(2, [node(4, uuid(1), [8])]), ...nested().definitions.subgraphs],
    );
    const result = await clone(await clone(value, ["1"]), ["1"]);
    const { subgraphs } = result.definitions;
    expect(new Set(subgraphs.map(({ id }) => id)).size).toBe(6);
    expect([result.nodes[1].type, subgraphs[2].nodes[0].type]).toEqual([subgraphs[2].id, subgraphs[3].id]);
    expect((await promptOf(result))["51:4:7"].inputs.radius).toBe(8);
  });

  it.each([{ objectInfo }, {}])("draws new seeds only when asked, and nothing else", async (options) => {
    const make = () =>
      workflow(
        [
          node(1, "KSampler", [7, "fixed", 20]),
          node(2, "PrimitiveNode", [7, "fixed"]),
          node(3, "PrimitiveNode", [20, "fixed"]),
        ],
        [
          [2, 0, 1, "seed"],
          [3, 0, 1, "steps"],
        ],
      );
    const valuesOf = async (reseed) =>
      (await clone(make(), ["1", "2", "3"], { reseed }, options)).nodes.map((each) => each.widgets_values);
    const saved = make().nodes.map((each) => each.widgets_values);
    const drawn = expect.toSatisfy((seed) => Number.isInteger(seed) && seed !== 7);
    expect(await valuesOf(false)).toEqual([...saved, ...saved]);
    expect(await valuesOf(true)).toEqual([...saved, [drawn, "fixed", 20], [drawn, "fixed"], [20, "fixed"]]);
  });
});

describe("making a ComfyUI subgraph", () => {
  it.each([workflow, workflowV1])("moves the nodes in and wires an instance up, with no dump", async (make) => {
    const result = await promote(chain(make), ["2"], [], {});
    expect(result.nodes.map(({ id }) => id)).toEqual([1, 3, 51]);
    expect(result.definitions.subgraphs).toMatchObject([
      { id: result.nodes[2].type, name: "New Subgraph", inputs: [{ name: "image" }], outputs: [{ name: "IMAGE" }] },
    ]);
    const prompt = await promptOf(result);
    expect([prompt["51:2"].inputs, prompt[3].inputs.images]).toEqual([{ radius: 5, image: ["1", 0] }, ["51:2", 0]]);
  });

  it("makes one input for each outside output, with distinct names", async () => {
    const wires = [
      [1, 0, 3, "image"],
      [1, 0, 4, "image"],
      [2, 0, 5, "image"],
    ];
    const value = workflow([node(1, "Load"), node(2, "Load"), ...[3, 4, 5].map((id) => node(id, "Blur"))], wires);
    const [{ inputs }] = (await promote(value, ["3", "4", "5"])).definitions.subgraphs;
    expect(inputs.map(({ name, linkIds }) => `${name} ${linkIds.length}`)).toEqual(["image 2", "image_1 1"]);
  });

  it("takes the reroute points of inner links along", async () => {
    const reroutes = [1, 2].map((id) => ({ id, pos: [0, 0], linkIds: [id] }));
    const extra = { reroutes, linkExtensions: [1, 2].map((id) => ({ id, parentId: id })) };
    const result = await promote({ ...chain(), extra }, ["1", "2"]);
    expect(result.extra).toEqual({ reroutes: [reroutes[1]], linkExtensions: [{ id: 2, parentId: 2 }] });
    expect(result.definitions.subgraphs[0]).toMatchObject({ reroutes: [reroutes[0]], state: { lastRerouteId: 2 } });
    expect(result.definitions.subgraphs[0].links[0].parentId).toBe(1);
  });

  it("refuses a selection that a path leaves and re-enters, or whose links are broken", async () => {
    await expect(promote(chain(), ["1", "3"])).rejects.toThrow(/re-enters it through node "2"/);
    await expect(
      promote(
        changed(chain(), (w) => w.links.pop()),
        ["3"],
      ),
    ).rejects.toThrow(/Link 2.*broken/);
  });
});

describe("promoting a ComfyUI widget", () => {
  const inner = () => subgraph(1, [node(7, "KSampler", [3, "fixed", 4, "heun"])], [[-10, "seed", 7, "steps"]]);
  const using = (...instances) => workflow(instances, [], [inner()]);

  it("gives a new subgraph an input whose value then decides", async () => {
    const result = await promote(chain(), ["2"], ["2.radius"]);
    expect(result.nodes[2].widgets_values).toEqual([5]);
    result.nodes[2].widgets_values = [6];
    expect((await promptOf(result))["51:2"].inputs.radius).toBe(6);
  });

  it("extends every instance in its own encoding, and leaves the prompt alone", async () => {
    const value = using(
      node(1, uuid(1), [8]),
      node(2, uuid(1), []),
      node(3, uuid(1), [9], {
        properties: {
          proxyWidgets: [
            ["-1", "seed"],
            ["7", "seed"],
          ],
        },
      }),
    );
    const result = await promote(value, [], ["7.seed", "1:7.sampler_name"]);
    expect(result.nodes.map((each) => each.widgets_values)).toEqual([
      [8, 3, "heun"],
      [4, 3, "heun"],
      [9, 3, "heun"],
    ]);
    expect(result.nodes[2].properties.proxyWidgets.map(String)).toEqual(["-1,seed", "-1,seed_1", "-1,sampler_name"]);
    expect(await promptOf(result)).toEqual(await promptOf(value));
  });

  it.each([
    ["7.sed", /no such widget. Did you mean "seed"/],
    ["7.control_after_generate", /no such widget/],
    ["7.steps", /already feeds/],
    ["1.seed", /no subgraph has that node/],
    ["seed", /such as 3.seed/],
  ])("refuses %s", async (widget, message) => {
    await expect(promote(using(node(1, uuid(1))), [], [widget])).rejects.toThrow(message);
  });

  it("needs the dump to name a widget", async () => {
    await expect(promote(chain(), ["2"], ["2.radius"], {})).rejects.toThrow(/\/object_info.*"catalogues"/);
  });
});

it("promotes a widget in the definition that is in scope, of several with that node", async () => {
  const file = open(
    workflow(
      [node(1, uuid(2))],
      [],
      [1, 2].map((digit) => subgraph(digit, [node(7, "Blur", [5])])),
    ),
  );
  const nodes = { scope: { file, graph: file.workflow.graphs[2] }, nodes: [] };
  const { text } = await exportFile(file, { context: "subgraph-promote", nodes, widgets: ["7.radius"] });
  expect(JSON.parse(text).definitions.subgraphs.map(({ inputs }) => inputs.length)).toEqual([0, 1]);
});

it("says that a bypassed instance is no longer switched off inside a subgraph", async () => {
  const { notes } = await exported(nested([9], { mode: 4 }), { context: "subgraph-promote", nodes: ["2"] });
  expect(notes).toEqual([expect.stringMatching(/^Node 2 is bypassed, but/)]);
});
