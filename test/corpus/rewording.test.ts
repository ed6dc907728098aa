import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { siblingsIn } from "../../server/src/host/siblings";
import { makeRandom } from "../../server/src/util/random";
import { hasJudge, readCatalogues } from "../n8n/judge.mjs";
import { runs } from "../support/arbitraries";
import { corpusFiles, corpusPath, corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { rewordAndCompare } from "../support/rewording";

const files = corpusWorkflows().map((name) => requireWorkflow(readCorpus(name), { fileName: name }));
const sound = files.filter(({ document }) => document.errors.length === 0);
const ofFormat = (format) => sound.filter(({ dialect }) => dialect.name === format);

function compareAll(own, moreOptions = {}) {
  const { seed, numRuns } = runs(150);
  const random = makeRandom(seed);
  const kept = own.map(({ document, options }) =>
    rewordAndCompare(document.text, numRuns / own.length, random, { ...options, ...moreOptions }),
  );
  expect(
    kept.reduce((sum, each) => sum + each),
    "many edits must have kept the wiring",
  ).toBeGreaterThan(numRuns / 3);
}

describe.skipIf(!hasCorpus)("after each edit of a value, what is kept equals a fresh reading", () => {
  test.each([...new Set(sound.map(({ dialect }) => dialect.name))])("%s", (format) => compareAll(ofFormat(format)));

  test("ComfyUI with subgraphs and a catalogue", () => {
    const nested = ofFormat("comfyui").filter(({ workflow }) => workflow.graphs.length > 1);
    compareAll(nested, { objectInfo: JSON.parse(readCorpus("comfyui/object_info.json")) });
  });

  test.skipIf(!hasJudge)("n8n with its catalogue", () => compareAll(ofFormat("n8n"), { catalogues: readCatalogues() }));

  test("FlowDrop's YAML with the files beside it", () => {
    const names = corpusFiles("flowdrop-yaml/stored-2x").filter((name) =>
      name.includes("flowdrop_workflow.flowdrop_workflow."),
    );
    const siblings = siblingsIn(dirname(corpusPath(names[0])), (path) => path);
    compareAll(
      names.slice(0, 5).map((name) => requireWorkflow(readCorpus(name), { fileName: corpusPath(name), siblings })),
    );
  });
});
