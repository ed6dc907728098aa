import { expect, it } from "vitest";
import { diff, FlowsiftError, formatDiff, merge } from "../../../server/src";
import { parseJson } from "../../../server/src/syntax";
import { makeRandom, pick } from "../../../server/src/util/random";
import { runs } from "../../support/arbitraries";
import { accept } from "../../support/merging";
import { mutate } from "../../support/mutate";
import { SAMPLES } from "../../support/samples";

const { seed, numRuns } = runs(100);

/** Nothing where it is refused for a reason that the user can mend. */
function tryMerge(...args) {
  try {
    return merge(...args);
  } catch (error) {
    if (error instanceof FlowsiftError && !error.message.includes("bug")) return undefined;
    throw error;
  }
}

it.each(Object.entries(SAMPLES))(
  "a merge of damaged %s files parses whatever is chosen, and drops nothing",
  (dialect, sample) => {
    const random = makeRandom(seed);
    const options = { dialect };
    let count = 0;
    for (let run = 0; run < numRuns; run++) {
      const [ours, theirs] = [mutate(sample, random), mutate(sample, random)];
      const result = tryMerge(sample, ours, theirs, options);
      if (!result) continue;
      count++;
      expect(parseJson(accept(result.text, () => pick(random, ["ours", "theirs"]))).errors, `run ${run}`).toEqual([]);
      expect(result.text.includes("<<<<<<<") && result.conflicts.length === 0, `run ${run}`).toBe(false);

      // Our side only added a line break, so the result must mean what theirs does.
      const lost = diff(theirs, merge(sample, `${sample}\n`, theirs, { ...options, prefer: "theirs" }).text, options);
      expect(lost.different, `run ${run}: ${formatDiff(lost, "text")}`).toBe(false);
    }
    expect(count).toBeGreaterThan(numRuns / 2);
  },
);
