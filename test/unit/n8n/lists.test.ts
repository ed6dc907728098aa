import { describe, expect, test } from "vitest";
import { add, deleteNodes, downstream, exportWorkflow, get, rename, set } from "../../../server/src";
import { chain, node, sample, text } from "./build";

const named = (name, id) => ({ ...sample(), name, id });

describe("a list of workflows", () => {
  const list = text([named("Orders"), named("Refunds")]);

  test.each(
    Object.entries({
      rename: (options) => rename(list, "Fetch", "Load", options),
      delete: (options) => deleteNodes(list, ["Fetch"], options),
      set: (options) => set(list, "Fetch", "url", "https://example.com", options),
      add: (options) => add(list, "n8n-nodes-base.code", options),
      clone: (options) => exportWorkflow(list, { context: "clone", nodes: ["Fetch"], ...options }),
    }),
  )("%s asks which is meant, and changes only that one", async (_, edit) => {
    await expect(async () => edit({})).rejects.toThrow('"Orders" or "Refunds"');
    const after = JSON.parse((await edit({ subgraph: "Refunds" })).text);
    expect(after.map((each) => text(each) === text(named(each.name)))).toEqual([true, false]);
  });

  test("get and downstream ask too", () => {
    expect(() => get(list, "Fetch", "url")).toThrow("--subgraph");
    expect(() => downstream(list, ["Fetch"])).toThrow("--subgraph");
    expect(downstream(list, ["Fetch"], { subgraph: "Refunds" })).toEqual(["Total"]);
  });

  test("a name that only one has needs no choice", () => {
    const { text: after } = rename(text([sample(), chain(node("Lone"))]), "Lone", "Only");
    expect(JSON.parse(after)).toEqual([sample(), chain(node("Only"))]);
  });

  test.each([
    [["w1", "w2"], "w2"],
    [[], "/1"],
  ])("workflows of one name, with the ids %j, go by what tells them apart", (ids, second) => {
    const twins = text([named("Orders", ids[0]), named("Orders", ids[1])]);
    expect(() => rename(twins, "Fetch", "Load", { subgraph: "Orders" })).toThrow(`or "${second}"`);
    const after = JSON.parse(rename(twins, "Fetch", "Load", { subgraph: second }).text);
    expect(after.map(({ nodes }) => nodes[1].name)).toEqual(["Fetch", "Load"]);
  });
});
