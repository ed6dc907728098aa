import { describe, expect, it } from "vitest";
import { reopen, requireWorkflow } from "../../server/src/dialects/open";
import { makeRandom, pick } from "../../server/src/util/random";
import { remove, replace, set } from "../../server/src/syntax/changes";
import { PathMap, toPointer } from "../../server/src/syntax/path";
import { convertFile } from "../../server/src/operations/convert";
import { deleteNodes } from "../../server/src/operations/delete";
import { diffFiles, formatDiff } from "../../server/src/compare";
import { nodeRef, removal } from "../../server/src/contract/refs";
import { tryEdit } from "../../server/src/edits/apply";
import { changeFile } from "../../server/src/edits/print";
import { renameNode } from "../../server/src/operations/rename";
import { editableWorkflows, hasCorpus, readCorpus } from "../support/corpus";

const EDITS_PER_FILE = Number(process.env.FLOWSIFT_DIFF_EDITS ?? 3);

const diffTo = (file, { text }) => diffFiles(file, reopen(file, text));

/** The paths of the scalars and empty containers that conversion keeps, layout aside. */
function keptLeaves(file) {
  const dropped = [
    ...file.dialect.fields.removableIn(file).filter(({ loss }) => loss === undefined),
    ...(file.dialect.reductions?.(file) ?? []).flatMap(({ changes, loss }) => (loss === undefined ? changes : [])),
    ...file.dialect.fields.setAsideIn(file).filter(({ field }) => field.layout),
    ...file.workflow.graphs.flatMap(({ edges }) => edges.map((edge) => ({ path: edge.idPath ?? [""] }))),
  ];
  const tolerated = new PathMap(dropped.map(({ path }) => [path, true]));
  const leaves = (value, path) => {
    if (tolerated.get(path)) return [];
    const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value instanceof Object ? value : {});
    return entries.length === 0 ? [path] : entries.flatMap(([step, child]) => leaves(child, [...path, step]));
  };
  return leaves(file.document.value, []);
}

function changeAt(file, path) {
  const value = file.document.valueAt(path);
  if (typeof value === "number") return replace(path, value + 1);
  if (typeof value === "boolean") return replace(path, !value);
  if (typeof value === "string") return replace(path, `${value}x`);
  return value === null || Array.isArray(value) ? replace(path, ["x"]) : set([...path, "x"], 1);
}

const names = editableWorkflows();

it.skipIf(!hasCorpus)("finds its files in the corpus", () => {
  expect(names.length).toBeGreaterThan(15);
});

describe.skipIf(!hasCorpus).each(names.map((name, seed) => [name, seed]))("%s", (name, seed) => {
  const open = () => requireWorkflow(readCorpus(name), { fileName: name });

  it("differs in nothing from a copy without its frontend fields, or from its Essential form", () => {
    const file = open();
    const frontend = file.dialect.fields
      .removableIn(file)
      .filter(({ field, loss }) => field.kind === "frontend" && !loss);
    const stripped = changeFile(
      file,
      frontend.map(({ path }) => remove(path)),
    );
    const essential = convertFile(file);
    const changesMeaning = essential.notes.some(({ kind }) => kind === "changed");
    for (const copy of changesMeaning ? [stripped] : [stripped, essential]) {
      expect(formatDiff(diffTo(file, copy), "text")).toBe("No differences.\n");
    }
  });

  it("shows a change to any other value", () => {
    const [file, random] = [open(), makeRandom(seed)];
    const leaves = keptLeaves(file);
    for (let count = 0; count < EDITS_PER_FILE; count++) {
      const path = pick(random, leaves);
      const edited = reopen(file, changeFile(file, [changeAt(file, path)]).text);
      expect(diffFiles(file, edited).different, toPointer(path)).toBe(true);
    }
  });

  it("shows a rename as a rename, and a deletion as nodes and wires removed", () => {
    const file = open();
    const [graph] = file.workflow.graphs;
    const scope = { file, graph };

    const newId = (node) => (/^\d+$/.test(node.id) ? "9999" : `${node.id}Z`);
    const isFree = (node) =>
      tryEdit(file, { op: "rename", node: nodeRef(scope, node), id: newId(node) }) &&
      tryEdit(file, removal(scope, node));
    const node = pick(makeRandom(seed), graph?.nodes.filter(isFree) ?? []);
    if (!node) return;

    const renamed = diffTo(file, renameNode(scope, node, newId(node)));
    expect(renamed.wires).toEqual([]);
    expect(renamed.nodes).toMatchObject([{ id: newId(node), oldId: node.id, values: [] }]);

    const deleted = deleteNodes(scope, [node]);
    const { nodes, wires } = diffTo(file, deleted);
    expect(nodes.filter(({ change }) => change === "removed").map(({ id }) => id)).toEqual(deleted.removed);
    expect(wires.filter(({ change }) => change !== "removed")).toEqual([]);
  });
});
