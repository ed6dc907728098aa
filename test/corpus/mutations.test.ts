// No damage to a file makes any operation throw anything but a refusal, or give a text a syntax error.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import * as flowsift from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { makeRandom, pick } from "../../server/src/util/random";
import { checkFile, fixesOf } from "../../server/src/operations/check";
import { applyFix } from "../../server/src/operations/edit";
import { runs } from "../support/arbitraries";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { DIGEST, FILE_NAME, siblingsOf, SITE } from "../support/drupal";
import { mutate } from "../support/mutate";

async function exercise(original, text, options, random) {
  const file = requireWorkflow(text, options);
  const ids = file.workflow.graphs[0]?.nodes.map(({ id }) => id) ?? [];
  const nodes = [pick(random, ids) ?? "none", pick(random, ids) ?? "none"];
  const findings = checkFile(file);
  expect(findings.filter(({ rule }) => rule.id === "internal-error")).toEqual([]);
  const fixable =
    file.document.errors.length > 0 ? [] : findings.filter(({ rule }) => rule.id !== "frontend-field").slice(0, 10);
  const operations = [
    () => flowsift.check(text, options),
    ...fixable.flatMap((finding) => fixesOf(file, finding)).map((fix) => () => applyFix(file, fix)),
    () => flowsift.fix(text, { ...options, unsafe: true }),
    () => flowsift.convert(text, { ...options, unsafe: true, dropUnknown: true, deletedPorts: "remove" }),
    () => flowsift.convert(text, { ...options, to: "full" }),
    () => flowsift.rename(text, nodes[0], `${nodes[0]}9`, options),
    () => flowsift.deleteNodes(text, nodes, options),
    () => flowsift.downstream(text, nodes, options),
    ...["text", "mermaid", "svg"].map((format) => () => flowsift.outline(text, { ...options, format })),
    () => flowsift.formatDiff(flowsift.diff(original, text, options), "markdown"),
    ...["workflow", "prompt", "clone", "subgraph-promote"].map(
      (context) => () => flowsift.exportWorkflow(text, { ...options, context, nodes, seed: 1, reseed: true }),
    ),
  ];
  for (const operation of operations) {
    let result;
    try {
      result = await operation();
    } catch (error) {
      if (error instanceof flowsift.FlowsiftError && !error.message.includes("bug in Flowsift")) continue;
      throw error;
    }
    if (result.text !== undefined && result.text !== text)
      expect(requireWorkflow(result.text, options).document.errors).toEqual([]);
  }
}

async function fuzz(original, count, more = {}) {
  const options = { dialect: flowsift.check(original).dialect, ...more };
  const { seed, numRuns } = runs(count);
  const random = makeRandom(seed + original.length);
  for (let run = 0; run < numRuns; run++) await exercise(original, mutate(original, random), options, random);
}

const cases = readdirSync("test/cases", { recursive: true }).filter(
  (name) => /[\\/].*\.(json|wt)$/.test(name) && !name.endsWith("expected.json"),
);

test.each(cases)("mutations of %s", (name) => fuzz(readFileSync(`test/cases/${name}`, "utf8"), 10));

test("mutations of Drupal's configuration", () =>
  fuzz(DIGEST, 30, { fileName: FILE_NAME, siblings: siblingsOf(SITE) }));

describe.skipIf(!hasCorpus)("mutations of real files", () => {
  const bySize = corpusWorkflows().sort((a, b) => readCorpus(a).length - readCorpus(b).length);
  const folderOf = (name) => name.replace(/[^/]*?(\.prompt)?(\.workflow)?\.\w+$/, "$1");
  const smallest = bySize.filter(
    (name) => bySize.filter((other) => folderOf(other) === folderOf(name)).indexOf(name) < 2,
  );
  const objectInfo = hasCorpus && JSON.parse(readCorpus("comfyui/object_info.json"));
  test.each(process.env.FLOWSIFT_FUZZ_ALL ? bySize : smallest)("%s", (name) =>
    fuzz(readCorpus(name), 5, { objectInfo }),
  );
});
