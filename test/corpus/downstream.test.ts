import { describe, expect, it } from "vitest";
import * as library from "../../server/src";
import { hasCorpus, readCorpus } from "../support/corpus";

const OPTIONS = {
  filterAllDownstreamAgentAndToolNodeIds: { follow: "agents-and-tools" },
  filterAllDownstreamAgentNodeIds: { follow: "agents" },
  filterDownstreamAgentNodeIds: { follow: "agents", direct: true },
};

const run = (name, edges, ids) => library[name](edges, OPTIONS[name].direct ? ids[0] : ids);

describe.skipIf(!hasCorpus)("RAGFlow's recorded traversals", () => {
  const { templates = {}, synthetic = [] } = hasCorpus ? JSON.parse(readCorpus("downstream-expected.json")) : {};

  it.each(Object.entries(templates).filter(([, agents]) => Object.keys(agents).length > 0))("%s", (file, agents) => {
    const text = readCorpus(`ragflow/${file}`);
    const { edges } = JSON.parse(text).dsl.graph;
    for (const [id, results] of Object.entries(agents)) {
      for (const [name, expected] of Object.entries(results)) {
        expect(run(name, edges, [id]), `${name} ${id}`).toEqual(expected);
        expect(library.downstream(text, [id], OPTIONS[name]), `${name} ${id}`).toEqual(expected);
      }
    }
  });

  it.each(synthetic)("$name", ({ edges, nodeIds, ...results }) => {
    for (const name of Object.keys(OPTIONS)) {
      const found = run(name, edges, nodeIds);
      // Where RAGFlow overflows its stack, ours lists every node of the cycle.
      if (results[name].throws) expect(found).toEqual(edges.map(({ target }) => target));
      else expect(found, name).toEqual(results[name]);
    }
  });
});
