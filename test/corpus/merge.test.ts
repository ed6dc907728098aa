import { describe, expect, test } from "vitest";
import { check, diff, merge } from "../../server/src";
import { mentionsByNode } from "../../server/src/contract/mentions";
import { nodeIdMaker } from "../../server/src/contract/writing/node-ids";
import { withBelongings } from "../../server/src/graph/traversal";
import { requireWorkflow } from "../../server/src/dialects/open";
import { makeRandom, pick } from "../../server/src/util/random";
import { runs } from "../support/arbitraries";
import { editableWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { errorsOf } from "../support/harness";
import { accept, differences, Side } from "../support/merging";

const { seed, numRuns } = runs(1);
const EDITS_PER_SIDE = 5;

const files = editableWorkflows()
  .map((name) => ({ name, options: { dialect: check(readCorpus(name)).dialect } }))
  .filter(({ name, options }) => new Side(readCorpus(name), options).scope.graph?.nodes.length > 1);

const newIdFor = (id, tag) => (/^[\d:]+$/.test(id) ? `${id}90${tag}` : `${id}Side${tag}`);
const wireOf = ({ source, target }) => ({
  source: source.nodeId,
  output: source.port?.id,
  id: target.nodeId,
  input: target.port?.id,
});
const textSettings = (node) =>
  node.settings.filter(({ value }) => typeof value === "string" && value && !value.includes("{"));

/**
 * Two lists of edits that do not depend on each other. Each side has its own nodes, with the wires into them, and may
 * wire them from any node. It deletes only a node that nothing is wired from anew, and that nothing refers to.
 */
function independentEdits(scope, random) {
  const { nodes, edges } = scope.graph;
  const isLone = (node) =>
    withBelongings(scope.graph, [node]).length === 1 &&
    !edges.some(({ owns, target }) => owns && target.node === node) &&
    !mentionsByNode(scope)
      .get(node.id)
      .some(({ role }) => role === "reference");
  const doomed = nodes.filter((node) => isLone(node) && random() < 0.15);
  const others = nodes.filter((node) => !doomed.includes(node));
  const owners = new Map(nodes.map((node) => [node, random() < 0.5 ? 1 : 2]));
  const sources = edges.filter(({ source }) => others.includes(source.node));

  // Two copies of one type could not be told apart afterwards, and a prompt's copy is wired as its original is.
  const copiedTypes = new Set();
  const canCopy = (node) =>
    isLone(node) &&
    !edges.some(({ source, target }) => target.node === node && doomed.includes(source.node)) &&
    copiedTypes.size < copiedTypes.add(node.type).size;

  return [1, 2].map((tag) => {
    const own = others.filter((node) => owners.get(node) === tag);
    const wires = edges.filter(({ source, target, owns }) => !owns && source.node && own.includes(target.node));
    // Both sides take the same ids for their copies, as two editors do.
    const freshId = nodeIdMaker(scope);
    const makers = [
      ({ id }) => [{ kind: "rename", id, newId: newIdFor(id, tag) }],
      ({ id }) => [{ kind: "move", id, position: { x: 10 * tag, y: 34 } }],
      (node) => (canCopy(node) ? [{ kind: "copy", id: node.id, newId: freshId(node) }] : []),
      (node) =>
        textSettings(node)
          .slice(0, 1)
          .map(({ name }) => ({ kind: "set", id: node.id, setting: name, value: `side "${tag}"` })),
      () =>
        doomed
          .filter((node) => owners.get(node) === tag)
          .slice(0, 1)
          .map(({ id }) => ({ kind: "delete", id })),
      () => (wires.length > 0 ? [{ kind: "disconnect", ...wireOf(pick(random, wires)) }] : []),
      () => {
        if (wires.length === 0 || sources.length === 0) return [];
        const [wire, { source, output }] = [wireOf(pick(random, wires)), wireOf(pick(random, sources))];
        // Drawing a wire again moves it in the list, and there is no one right place for it among the other side's.
        if (edges.some((edge) => edge.source.nodeId === source && edge.target.nodeId === wire.id)) return [];
        return [
          { kind: "disconnect", ...wire },
          { kind: "connect", ...wire, source, output },
        ];
      },
    ];
    return own.length === 0
      ? []
      : Array.from({ length: EDITS_PER_SIDE }, () => pick(random, makers)(pick(random, own))).flat();
  });
}

/** One side's edits, and then the other's, whose copies take other ids. Nothing if one can no longer be made. */
function applyBoth(text, options, first, second) {
  const side = new Side(text, options);
  const isMade = (edit, index) =>
    side.apply(edit.kind === "copy" ? { ...edit, newId: newIdFor(edit.newId, index) } : edit);
  return first.every((edit) => side.apply(edit)) && second.every(isMade) ? side.text : undefined;
}

function expectSame(expected, actual, options, story) {
  const found = differences(expected, actual, options);
  expect(found === "", found + story).toBe(true);
}

describe.skipIf(!hasCorpus)("merges of real files", () => {
  const counts = { clean: 0, other: 0 };

  test.each(files)("independent edits of $name come to the same as making both", ({ name, options }) => {
    const base = readCorpus(name);
    const random = makeRandom(seed + base.length);
    for (let run = 0; run < numRuns; run++) {
      const sides = independentEdits(new Side(base, options).scope, random).map((wanted) => {
        const side = new Side(base, options);
        return { edits: wanted.filter((edit) => side.apply(edit)), text: side.text, ids: side.ids };
      });
      // A node that was renamed, rewired and copied at once may not be recognisable.
      const isTraceable = ({ text, ids }) => {
        const { nodes } = diff(base, text, options);
        return [...ids].every(([old, id]) => nodes.some((node) => node.oldId === old && node.id === id));
      };
      if (!sides.every(isTraceable)) {
        counts.other += 2;
        continue;
      }
      for (const [ours, theirs] of [sides, sides.toReversed()]) {
        const story = JSON.stringify([run, ours.edits, theirs.edits]);
        const both = applyBoth(base, options, ours.edits, theirs.edits);
        const { text, conflicts } = merge(base, ours.text, theirs.text, options);
        counts[both && conflicts.length === 0 ? "clean" : "other"]++;
        if (!both) continue;
        if (conflicts.length === 0) expectSame(both, text, options, story);
        else {
          // Edits of different things can still break the workflow together, as by closing a loop.
          const rules = errorsOf(both, options).map((error) => `[${error.split(" ")[0]}]`);
          const unexplained = conflicts.filter(({ message }) => !rules.some((rule) => message.endsWith(rule)));
          expect(unexplained.length, JSON.stringify(unexplained) + story).toBe(0);
        }
      }
    }
  });

  test("nearly all of those are compared", () => {
    expect(counts.clean / (counts.clean + counts.other)).toBeGreaterThan(0.9);
  });

  test.each(files)(
    "conflicting edits of $name are reported, and either choice gives that side",
    ({ name, options }) => {
      const base = readCorpus(name);
      const random = makeRandom(seed + base.length);
      const { graph } = new Side(base, options).scope;
      for (let run = 0; run < numRuns; run++) {
        const { id } = pick(random, graph.nodes);
        const edited = pick(
          random,
          graph.nodes.filter((node) => textSettings(node).length > 0),
        );
        const set = (value) => ({ kind: "set", id: edited.id, setting: textSettings(edited)[0].name, value });
        const single = pick(
          random,
          graph.edges.filter(({ target }) => target.port?.takesOneEdge),
        );
        const feeds = [...new Map(graph.edges.map((edge) => [edge.source.nodeId, wireOf(edge)])).values()];
        const rewire = ({ source, output }) => [
          { kind: "disconnect", ...wireOf(single) },
          { kind: "connect", ...wireOf(single), source, output },
        ];
        const rivals = single
          ? feeds
              .filter(({ source }) => source !== single.source.nodeId)
              .slice(0, 2)
              .map(rewire)
          : [];
        const pairs = [
          [1, 2].map((tag) => [{ kind: "rename", id, newId: newIdFor(id, tag) }]),
          ...(edited
            ? [
                [[set("one")], [set("two")]],
                [[{ kind: "delete", id: edited.id }], [set("two")]],
              ]
            : []),
          ...(rivals.length === 2 ? [rivals] : []),
        ];
        for (const pair of pairs) {
          const sides = pair.map(() => new Side(base, options));
          if (!sides.every((side, index) => pair[index].every((edit) => side.apply(edit)))) continue;
          const [ours, theirs] = (random() < 0.5 ? sides : sides.toReversed()).map(({ text }) => text);
          const story = JSON.stringify(pair);
          const { text, conflicts } = merge(base, ours, theirs, options);
          expect(conflicts, story).not.toEqual([]);
          for (const [side, own] of Object.entries({ ours, theirs })) {
            expectSame(own, accept(text, side), options, `${side} ${story}`);
            expect(
              diff(own, merge(base, ours, theirs, { ...options, prefer: side }).text, options).different,
              story,
            ).toBe(false);
          }
          const mixed = accept(text, () => pick(random, ["ours", "theirs"]));
          expect(requireWorkflow(mixed, options).document.errors, story).toEqual([]);
        }
      }
    },
  );
});
