import { describe, expect, test } from "vitest";
import { add, check, convert, deleteNodes, rename, scrub, set } from "../../server/src";
import { requireWorkflow } from "../../server/src/dialects/open";
import { editFile } from "../../server/src/operations/edit";
import { corpusFiles, hasCorpus, readCorpus } from "../support/corpus";
import { asJudged, JUDGES } from "../support/yaml-judges";
import { YAML_LAYOUTS } from "../support/yaml-layouts";

/** Every error and warning but for editor state. Each was compared with its file. */
const ALARMS = {
  // The engine drops this parameter, which is a bare text.
  "dify/official--http-request-tool.yml": ["warning invalid-field /nodes/2/data/tool_parameters/json_string"],
  "dify/defects/aws--bedrock-chatbot.yml": ["error dead-reference /nodes/1/data/context/variable_selector/0"],
  "dify/defects/aws--finetuning-dataflow.yml": [
    "warning dead-reference /nodes/2/data/prompt_template/text",
    "error dead-reference /nodes/11/data/variables/0/value_selector/0",
    "warning unready-reference /nodes/16/data/variables/0/value_selector/0",
  ],
};

const names = corpusFiles("dify");
const valueOf = (text) => requireWorkflow(text).document.value;
const findingsIn = (text) =>
  check(text).findings.map(
    ({ severity, rule, pointer }) => `${severity} ${rule} ${pointer.replace("/workflow/graph", "")}`,
  );

describe.skipIf(!hasCorpus)("real Dify files", () => {
  test.each(names)("%s draws an error or a warning only for its defects", (name) => {
    const alarms = findingsIn(readCorpus(name)).filter((each) => /^(?:error|warning) (?!frontend-field)/.test(each));
    expect(alarms).toEqual(ALARMS[name] ?? []);
  });

  test.each(names)("%s has its own bytes after all its nodes are renamed, and renamed back", (name) => {
    const file = requireWorkflow(readCorpus(name));
    const ids = file.workflow.graphs[0].nodes.map(({ id }) => id);
    const there = editFile(
      file,
      ids.map((id, index) => ({ op: "rename", node: { id }, id: `node_${index}` })),
    );
    const back = editFile(
      there.file,
      ids.map((id, index) => ({ op: "rename", node: { id: `node_${index}` }, id })),
    );
    expect(there.notes).toEqual([]);
    expect(back.text).toBe(file.document.text);
  });

  test.each(names.filter((_, index) => index % 7 === 2))("%s reads the same however it is saved", (name) => {
    const text = readCorpus(name);
    const saved = [text.replaceAll("\n", "\r\n"), ...Object.values(YAML_LAYOUTS).map((write) => write(valueOf(text)))];
    for (const each of saved) expect(findingsIn(each)).toEqual(findingsIn(text));
  });

  test.skipIf(JUDGES.pyyaml.isAbsent)("PyYAML reads each edited file as the same edit of its JSON", () => {
    const pairs = names
      .filter((name) => readCorpus(name).length < 11_000)
      .map((name) => {
        const text = readCorpus(name);
        const { nodes } = requireWorkflow(text).workflow.graphs[0];
        const [first, second] = nodes.filter(({ role }) => role !== "note");
        const edits = [
          (each) => convert(each),
          (each) => scrub(each),
          (each) => rename(each, first.id, "010"),
          (each) => add(each, "if-else", { id: "no", title: "1:30" }),
          (each) => set(each, "no", "desc", "- on: 'off'\n\n  {{#010.x#}} "),
          (each) => deleteNodes(each, [second.id]),
        ];
        return [text, JSON.stringify(valueOf(text))].map((start) =>
          edits.reduce((each, edit) => edit(each).text, start),
        );
      });
    const judged = JUDGES.pyyaml.read(pairs.map(([yaml]) => yaml));
    expect(judged).toEqual(pairs.map(([, json]) => ({ value: asJudged(JSON.parse(json), "pyyaml") })));
  });
});
