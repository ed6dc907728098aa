import { describe, expect, test } from "vitest";
import { check } from "../../server/src";
import { DIALECT_NAMES } from "../../server/src/dialects/registry";
import { runs } from "../support/arbitraries";
import { editableWorkflows, hasCorpus, readCorpus } from "../support/corpus";
import { deleteCloneAndPromote, editAtRandom, renameEachAndBack, Tally } from "../support/edit-checks";

const files = editableWorkflows().map((name) => ({ name, dialect: check(readCorpus(name)).dialect }));

describe.skipIf(!hasCorpus).each(DIALECT_NAMES)("edits of real %s files", (dialect) => {
  const tally = new Tally();
  const { seed, numRuns } = runs(6);

  test.each(files.filter((file) => file.dialect === dialect))("$name", async ({ name }) => {
    const text = readCorpus(name);
    await renameEachAndBack(text, { dialect }, tally);
    await deleteCloneAndPromote(text, { dialect }, tally);
    await editAtRandom(text, { dialect }, tally, { seed, length: numRuns });
  });

  test("most are made, not refused", () => {
    // The first node of a RAGFlow file is usually "begin", which must stay as it is.
    for (const kind of ["rename", "delete", "clone", "promote"])
      expect(tally.shareMade(kind), kind).toBeGreaterThan(dialect === "ragflow" ? 0.65 : 0.9);
  });
});
