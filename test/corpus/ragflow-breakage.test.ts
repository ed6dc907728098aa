// Each real file, broken in each way in both its copies, draws a new warning or error at that node.
import { describe, expect, it } from "vitest";
import { check } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { applySteps } from "../../server/src/edits/apply";
import { disconnection } from "../../server/src/contract/refs";
import { downstreamOf } from "../../server/src/graph/traversal";
import { set } from "../../server/src/syntax/changes";
import { toPointer } from "../../server/src/syntax/path";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";

const IMPOSSIBLE = {
  Begin: { mode: "conversatonal" },
  Agent: { temperature: 7, max_rounds: -1 },
  Message: { content: [] },
  Retrieval: { similarity_threshold: 2, top_n: 0 },
  Iteration: { items_ref: "" },
  CodeExec: { script: "" },
  ExeSQL: { port: "none" },
  TokenChunker: { chunk_token_size: 0 },
  VariableAggregator: { groups: [] },
};

const serious = (text) =>
  check(text, { rules: { "frontend-field": "off" } }).findings.filter(({ severity }) => /warning|error/.test(severity));

describe.skipIf(!hasCorpus).each(corpusFiles("ragflow").filter((name) => !name.includes("v0.19")))("%s", (name) => {
  const file = requireWorkflow(readCorpus(name));
  const { graph, steps } = file.workflow;
  const known = new Set(serious(file.document.text).map(({ message }) => message));
  const settingIn = (step, key, value) =>
    [step.form, step.params].flatMap((copy) => (copy ? set([...copy.path, key], value) : []));

  /** The rules that the edit newly draws at the nodes. */
  function rulesAfter(edit, ...nodes) {
    const places = nodes.flatMap(({ path, copies = [] }) => [path, ...copies]).map((path) => `${toPointer(path)}/`);
    return serious(applySteps(file, edit).file.document.text)
      .filter(({ message, pointer }) => !known.has(message) && places.some((at) => `${pointer}/`.startsWith(at)))
      .map(({ rule }) => rule);
  }

  it("finds each connection that a node cannot lose", () => {
    const isSole = (edge) => graph.edges.every((other) => other === edge || other.target.node !== edge.target.node);
    // A file with a dead route is not searched for unreached nodes.
    const edges = name.includes("all-operators") ? [] : graph.edges.filter((edge) => !edge.owns && isSole(edge));
    const missed = edges.filter(
      (edge) => rulesAfter([disconnection({ file, graph }, edge)], edge.source.node, edge.target.node).length === 0,
    );
    expect(missed.map(({ source, target }) => `${source.nodeId} ${target.nodeId}`)).toEqual([]);
  });

  it("finds an impossible value and a reference to a later node", () => {
    for (const step of steps.values()) {
      const { node, operator } = step;
      for (const [key, value] of Object.entries(IMPOSSIBLE[operator] ?? {}))
        expect(rulesAfter(settingIn(step, key, value), node), `${node.id} ${key}`).not.toEqual([]);
      const later = downstreamOf(graph.edges, [node.id]).find((id) => steps.get(id)?.component);
      if (operator === "Agent" && later)
        expect(rulesAfter(settingIn(step, "sys_prompt", `{${later}@content}`), node), node.id).toContain(
          "unready-reference",
        );
    }
  });
});
