import { describe, expect, test } from "vitest";
import { requireWorkflow } from "../../server/src/dialects/open";
import { makeRandom } from "../../server/src/util/random";
import { runs } from "../support/arbitraries";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { rewordAndCompare } from "../support/rewording";

const files = corpusWorkflows().map((name) => ({ name, ...requireWorkflow(readCorpus(name), { fileName: name }) }));
const sound = files.filter(({ document }) => document.errors.length === 0);

describe.skipIf(!hasCorpus)("after each edit of a value, what is kept equals a fresh reading", () => {
  test.each([...new Set(sound.map(({ dialect }) => dialect.name))])("%s", (format) => {
    const { seed, numRuns } = runs(150);
    const random = makeRandom(seed);
    const own = sound.filter(({ dialect }) => dialect.name === format);
    const kept = own.map(({ document, options }) =>
      rewordAndCompare(document.text, numRuns / own.length, random, options),
    );
    expect(
      kept.reduce((sum, each) => sum + each),
      "most edits must have kept the wiring",
    ).toBeGreaterThan(numRuns / 2);
  });
});
