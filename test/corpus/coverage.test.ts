// `explain` names the formats that a rule covers, from what each format says is inapplicable.
import { expect, test } from "vitest";
import { openWorkflow } from "../../server/src/dialects/open";
import { DIALECTS } from "../../server/src/dialects/registry";
import { checkFile } from "../../server/src/operations/check";
import { describeScope } from "../../server/src/operations/explain";
import { NEUTRAL_RULES, ruleById } from "../../server/src/rules/registry";
import { corpusWorkflows, hasCorpus, readCorpus } from "../support/corpus";

test("a format passes over only format-neutral rules, and those for which it lacks the means", () => {
  for (const { inapplicable, runOf, references, whyUnroutable } of DIALECTS) {
    expect(NEUTRAL_RULES.map(({ id }) => id)).toEqual(expect.arrayContaining([...inapplicable]));
    expect(inapplicable.includes("unreachable-node")).toBe(!runOf);
    expect(inapplicable.includes("dead-reference")).toBe(!references);
    expect(inapplicable.includes("unroutable-id")).toBe(!whyUnroutable);
  }
});

test("explain names the formats", () => {
  expect(describeScope(ruleById("dangling-edge"))).toBe("all formats");
  expect(describeScope(ruleById("unready-reference"))).toBe("Dify, RAGFlow, Flowise");
  expect(describeScope(ruleById("unknown-input"))).toBe("n8n, Langflow, ComfyUI (comfyui-api), FlowDrop, Weather");
});

test.skipIf(!hasCorpus)("an inapplicable rule would find nothing in the corpus", () => {
  const files = corpusWorkflows().flatMap((path) => openWorkflow(readCorpus(path), { fileName: path }) ?? []);
  expect(files.length).toBeGreaterThan(100);
  const found = files.flatMap((file) => checkFile(file, file.dialect.inapplicable.map(ruleById)));
  expect(found.map(({ message }) => message)).toEqual([]);
});
