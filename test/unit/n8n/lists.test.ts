import { describe, expect, test } from "vitest";
import { add, deleteNodes, downstream, exportWorkflow, get, rename, set } from "../../../server/src";
import { chain, node, sample, text } from "./build";

const named = (name, id) => ({ ...sample(), name, id });

describe("a list of workflows", () => {
  const list = text([named("Orders"), named("Refunds")]);
  const untouchedIn = (edited) =>
    JSON.parse(edited.text).flatMap((each) => (text(each) === text(named(each.name)) ? each.name : []));

  test.each(
    Object.entries({
      rename: (options) => rename(list, "Fetch", "Load", options),
      delete: (options) => deleteNodes(list, ["Fetch"], options),
      add: (options) => add(list, "n8n-nodes-base.code", options),
      clone: (options) => exportWorkflow(list, { context: "clone", nodes: ["Fetch"], ...options }),
    }),
  )("%s changes the one that is named, or else the first, and says so", async (_, edit) => {
    const [first, second] = [await edit({}), await edit({ subgraph: "Refunds" })];
    expect([untouchedIn(first), untouchedIn(second)]).toEqual([["Refunds"], ["Orders"]]);
    expect(first.notes[0]).toMatch(/The first was taken.*"Orders" or "Refunds"/);
    expect(second.notes.join()).not.toContain("first");
  });

  test("get and set ask which is meant", () => {
    expect(() => get(list, "Fetch", "url")).toThrow('"Orders" or "Refunds"');
    expect(() => set(list, "Fetch", "url", "https://example.com")).toThrow('"Orders" or "Refunds"');
    expect(untouchedIn(set(list, "Fetch", "url", "https://example.com", { subgraph: "Refunds" }))).toEqual(["Orders"]);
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
