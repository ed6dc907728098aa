// Holds what is kept between keystrokes to what a fresh check finds.
import { expect } from "vitest";
import { reopen, requireWorkflow } from "../../server/src/dialects/open";
import { changeFile } from "../../server/src/edits/print";
import { recordsOf } from "../../server/src/graph/model";
import { checkFile, fixesOf, spanOf } from "../../server/src/operations/check";
import { wiringOf } from "../../server/src/operations/same-wiring";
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
  const paths = workflow.graphs.flatMap(({ nodes }) =>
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

/** Edits one value after another, and gives how many of the edits kept the wiring. */
export function rewordAndCompare(text, count, random, options = {}) {
  let file = requireWorkflow(text, options);
  const leaves = editableIn(file);
  let kept = 0;
  outcome(file);
  for (let done = 0; done < count && leaves.length > 0; done++) {
    const leaf = pick(random, leaves);
    const edited = changeFile(file, [replace(leaf.path, reworded(leaf, leaves, random))]).text;
    const [wiring, next] = [wiringOf(file), reopen(file, edited)];
    const found = outcome(next);
    if (wiringOf(next) === wiring) kept++;
    const fresh = outcome(requireWorkflow(edited, { ...options, dialect: file.dialect.name }));
    // Comparing as text first is much quicker.
    if (JSON.stringify(found) !== JSON.stringify(fresh)) expect(found, leaf.path.join("/")).toEqual(fresh);
    file = next;
  }
  return kept;
}
