// Holds the model and the findings that are kept between keystrokes to those of a fresh reading.
import { expect } from "vitest";
import { wiringOf } from "../../server/src/contract/rewording";
import { Level } from "../../server/src/dialects/n8n/catalogue/level";
import { reopen, requireWorkflow } from "../../server/src/dialects/open";
import { changeFile } from "../../server/src/edits/print";
import { recordsOf } from "../../server/src/graph/model";
import { checkFile, fixesOf, spanOf } from "../../server/src/operations/check";
import { replace } from "../../server/src/syntax/changes";
import { pick } from "../../server/src/util/random";

function leavesOf(value, path) {
  if (typeof value === "string" || typeof value === "number") return [{ path, value }];
  if (!(value instanceof Object)) return [];
  return Object.entries(value).flatMap(([key, member]) =>
    leavesOf(member, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

/** The values that authors edit, and above all short ones, which are likelier to mean something to the engine. */
function editableIn({ document, dialect, workflow }) {
  // The main graph counts for as much as all the subgraphs, however few its nodes.
  const [main = { nodes: [] }, ...others] = workflow.graphs;
  const inner = others.flatMap(({ nodes }) => nodes).length;
  const copies = Array(Math.ceil(inner / (main.nodes.length || 1)) || 1).fill(main);
  const paths = [...copies, ...others].flatMap(({ nodes }) =>
    nodes.flatMap(({ path, settings }) => [
      ...settings.flatMap(recordsOf),
      ...dialect.writer.titleAt.map((steps) => [...path, ...steps]),
    ]),
  );
  return paths.flatMap((path) => leavesOf(document.valueAt(path), path)).filter(({ value }) => value !== "");
}

function reworded({ path, value }, others, random) {
  const alike = others.filter((other) => typeof other.value === typeof value && other.value !== value);
  const namesakes = alike.filter((other) => other.path.at(-1) === path.at(-1));
  const borrowed = [alike, namesakes].flatMap((list) => (list.length > 0 ? [pick(random, list).value] : []));
  if (typeof value === "number") return pick(random, [0, -1, 1, 1e6, ...borrowed]);
  const at = Math.floor(random() * value.length);
  const typed = ["x", " ", "{", "}}", "{{", ...borrowed].map((text) => value.slice(0, at) + text + value.slice(at));
  return pick(random, [...typed, value.slice(0, at) + value.slice(at + 1), `x ${value}`, ...borrowed]);
}

function outcome(file) {
  return checkFile(file).map((finding) => [
    `${finding.severity} ${finding.rule.id}: ${finding.message}`,
    finding.rule.fades ? finding.at : [spanOf(file, finding), fixesOf(file, finding).map(({ title }) => title)],
  ]);
}

/** Where two models first differ. A node, port, edge or graph must also be one object wherever the fresh model has one. */
function differenceOf(kept, fresh, twins = new Map()) {
  if (Object.is(kept, fresh) || typeof fresh === "function") return undefined;
  if (!(kept instanceof Object && fresh instanceof Object)) return ` is ${kept}, not ${fresh}`;
  // n8n's `Level` remembers what it has been asked.
  if (twins.get(fresh) === kept || fresh instanceof Level) return undefined;
  const hasIdentity = ["idAt", "handle", "nodesById"].some((key) => key in fresh) || fresh.source?.at;
  if (hasIdentity && twins.has(fresh)) return " is a stale copy";
  twins.set(fresh, kept);
  const [a, b] = [kept, fresh].map((part) => (part instanceof Map || part instanceof Set ? [...part] : part));
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const difference = differenceOf(a[key], b[key], twins);
    if (difference) return `.${key}${difference}`;
  }
  return undefined;
}

/** Edits one value after another, and gives how many of the edits kept the wiring. */
export function rewordAndCompare(text, count, random, options = {}) {
  let file = requireWorkflow(text, { ...options, dialect: requireWorkflow(text, options).dialect.name });
  const leaves = editableIn(file);
  let kept = 0;
  outcome(file);
  for (let done = 0; done < count && leaves.length > 0; done++) {
    const leaf = pick(random, leaves);
    const edited = changeFile(file, [replace(leaf.path, reworded(leaf, leaves, random))]).text;
    const next = reopen(file, edited);
    const anew = requireWorkflow(edited, file.options);
    if (wiringOf(next.workflow) === wiringOf(file.workflow)) {
      kept++;
      expect(differenceOf(next.workflow, anew.workflow), leaf.path.join("/")).toBeUndefined();
    }
    const [found, fresh] = [outcome(next), outcome(anew)];
    // Comparing as text first is much quicker.
    if (JSON.stringify(found) !== JSON.stringify(fresh)) expect(found, leaf.path.join("/")).toEqual(fresh);
    file = next;
  }
  return kept;
}
