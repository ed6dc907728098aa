import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { check } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { readEmbeddedWorkflow } from "../../server/src/host/images";
import { corpusFiles, corpusPath, hasCorpus, readCorpus } from "../support/corpus";
import { errorsOf, findingsOf } from "../support/harness";
import { TABLE, tableOf } from "../tables/comfyui.mjs";

const objectInfo = hasCorpus ? JSON.parse(readCorpus("comfyui/object_info.json")) : {};
const named = (ending) => corpusFiles("comfyui").filter((name) => name.endsWith(ending));

/** The inputs that a prompt's classes have gained since it was recorded, as `id.input`. */
function gainedSince(name) {
  const [, folder, base] = /^(.*)\/(.*)\.prompt\.json$/.exec(name);
  const rows = readCorpus(`${folder}/NOTES.tsv`).split("\n");
  const [, status, , gained] = rows.find((row) => row.startsWith(`${base}\t`)).split("\t");
  return status === "excluded" ? ["37:7.style"] : gained.split(";");
}

describe.skipIf(!hasCorpus)("ComfyUI files in the corpus", () => {
  it.each(named(".workflow.json"))("%s has no error, with or without the dump", (name) => {
    const text = readCorpus(name);
    expect(requireWorkflow(text).dialect.name).toBe("comfyui");
    expect([...errorsOf(text), ...errorsOf(text, { objectInfo })]).toEqual([]);
  });

  // The dump is newer than the prompts, and the server that it came from rejects one that lacks a required input.
  it.each(named(".prompt.json"))("%s has no error but the inputs that were added later", (name) => {
    const text = readCorpus(name);
    expect(requireWorkflow(text).dialect.name).toBe("comfyui-api");
    expect(errorsOf(text)).toEqual([]);
    for (const { rule, message } of findingsOf(text, { objectInfo }).filter(({ severity }) => severity === "error")) {
      expect(rule).toBe("missing-input");
      const [, input, id] = /"(.+?)" of "(.+?)"/.exec(message);
      expect(gainedSince(name)).toContain(`${id}.${input}`);
    }
  });

  it("has a built-in table that is what its script makes of the dump", () => {
    expect(readFileSync(TABLE, "utf8")).toBe(tableOf(objectInfo));
  });

  it.each([...named(".workflow.json"), ...named(".prompt.json")])("%s draws no warning from the table", (name) => {
    const ofTable = /^(?:missing-input|invalid-value|type-mismatch|unknown-|no-output-node)/;
    const warnings = check(readCorpus(name)).findings.filter(({ severity }) => severity === "warning");
    expect(warnings.filter(({ rule }) => ofTable.test(rule))).toEqual([]);
  });

  it("finds the stale entry in the GLIGEN example", () => {
    expect(findingsOf(readCorpus("comfyui/pairs/gligen_textbox_example.workflow.json"))).toContainEqual(
      expect.objectContaining({ rule: "link-mismatch", severity: "warning", text: "65" }),
    );
  });

  it.each(["lora", "lora_multiple"])("reads the workflow in %s.png", (name) => {
    const text = readEmbeddedWorkflow(readFileSync(corpusPath(`comfyui/png/${name}.png`)));
    expect(requireWorkflow(text).dialect.name).toBe("comfyui");
  });
});
