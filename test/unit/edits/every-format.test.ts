import { describe, expect, test } from "vitest";
import { check } from "../../../server/src";
import { disconnection, nodeRef } from "../../../server/src/contract/refs";
import { openWorkflow, requireWorkflow } from "../../../server/src/dialects/open";
import { DIALECT_NAMES } from "../../../server/src/dialects/registry";
import { checkFile, fixesOf, spanOf } from "../../../server/src/operations/check";
import { editFile } from "../../../server/src/operations/edit";
import { makeRandom } from "../../../server/src/util/random";
import { runs } from "../../support/arbitraries";
import { deleteCloneAndPromote, editAtRandom, renameEachAndBack, Tally } from "../../support/edit-checks";
import { errorsOf } from "../../support/harness";
import { mutate } from "../../support/mutate";
import { SAMPLES } from "../../support/samples";

const mainScopeOf = (file) => ({ file, graph: file.workflow.graphs[0] });
const wiresOf = (file) =>
  file.workflow.graphs[0].edges
    .map(({ source, target }) => [source.nodeId, source.handle, target.nodeId, target.handle].join())
    .sort();

describe.each(DIALECT_NAMES)("%s", (dialect) => {
  const [text, options] = [SAMPLES[dialect], { dialect }];

  test("the sample is recognised, and sound", () => {
    expect([check(text).dialect, errorsOf(text)]).toEqual([dialect, []]);
  });

  test("nodes can be renamed, deleted, cloned and promoted", async () => {
    const tally = new Tally();
    await renameEachAndBack(text, options, tally);
    await deleteCloneAndPromote(text, options, tally);
    // RAGFlow's "begin" is the one node that must stay as it is.
    expect(
      Object.values(tally.refused)
        .flat()
        .filter((reason) => !reason.includes('"begin"')),
    ).toEqual([]);
    expect(Object.keys(tally.made)).toEqual(expect.arrayContaining(["rename", "delete", "clone", "promote"]));
  });

  test("an edge that is disconnected can be connected again, in all its records", () => {
    const scope = mainScopeOf(requireWorkflow(text));
    for (const edge of scope.graph.edges) {
      const cut = editFile(scope.file, [disconnection(scope, edge)]).file;
      expect(wiresOf(cut)).toHaveLength(scope.graph.edges.length - 1);
      const portOf = ({ node, handle }) => ({ node: nodeRef(scope, node), port: handle });
      const joined = editFile(cut, [{ op: "connect", source: portOf(edge.source), target: portOf(edge.target) }]);
      expect(wiresOf(joined.file)).toEqual(wiresOf(scope.file));
      expect(checkFile(joined.file).map(({ rule }) => rule.id)).toEqual(
        checkFile(scope.file).map(({ rule }) => rule.id),
      );
    }
  });

  test("a batch can set a value of a node that it also moves and renames", () => {
    const { file, graph } = mainScopeOf(requireWorkflow(text));
    const { id, settings, position } = graph.nodes.findLast((node) => node.settings.length > 0);
    const setting = settings.at(-1).name;
    const edited = editFile(file, [
      { op: "rename", node: { id }, id: `${id}9` },
      { op: "set", node: { id }, setting, value: 'say "hi"' },
      ...(position ? [{ op: "move", node: { id }, position: { x: 5, y: 6 } }] : []),
    ]);
    const node = edited.file.workflow.graphs[0].nodesById.get(`${id}9`);
    expect(node.settings.find(({ name }) => name === setting).value).toBe('say "hi"');
    expect([node.position, errorsOf(edited.text)]).toEqual([position && { x: 5, y: 6 }, []]);
  });

  test("sequences of edits name every error that they add", async () => {
    const tally = new Tally();
    const { seed, numRuns } = runs(15);
    for (let run = 0; run < numRuns; run++) await editAtRandom(text, options, tally, { seed: seed + run, length: 8 });
    expect(Object.keys(tally.made)).toEqual(expect.arrayContaining(["rename", "delete", "clone", "disconnect"]));
  });

  test("what is kept of an earlier version's analysis gives exactly what a fresh one does", () => {
    const outcome = (file) =>
      checkFile(file).map((finding) => [
        finding.message,
        finding.severity,
        spanOf(file, finding),
        fixesOf(file, finding),
      ]);
    const { seed, numRuns } = runs(60);
    const random = makeRandom(seed);
    // A short list is read again whole, with every node in it.
    const padded = text.replace('"nodes": [', `$&${" ".repeat(20_000)}`);
    let [file, reused] = [undefined, 0];
    for (let run = 0; run < numRuns * 4; run++) {
      const earlier = run % 4 === 0 ? openWorkflow(padded, options) : file;
      checkFile(earlier);
      const edited = mutate(earlier.document.text, random);
      file = openWorkflow(edited, options, earlier);
      expect(outcome(file)).toEqual(outcome(openWorkflow(edited, options)));
      if (file.workflow.graphs[0]?.nodes.some((node) => earlier.workflow.graphs[0]?.nodes.includes(node))) reused++;
      if (file.document.errors.length > 0) file = earlier;
    }
    expect(reused, "nodes must have been kept").toBeGreaterThan(0);
  });
});
