// What is known of each operator and its settings.
import type { Catalogue, InputSpec, NodeType } from "../../../graph/catalogue";
import { oncePer } from "../../../util/once";
import { DESCRIPTIONS } from "../operators";
import load from "./operators.table.json?table";

export interface SettingSpec extends InputSpec {
  /** It may be left out, but not be empty. */
  hasDefault?: boolean;
  ignoresCase?: boolean;
}

export interface Operator extends NodeType {
  specs: ReadonlyMap<string, SettingSpec>;
}

interface Table {
  version: string;
  operators: Record<string, Record<string, Omit<SettingSpec, "id">>>;
}

export const REFUSAL = "RAGFlow's Python engine refuses to load the workflow.";

/** Models, keys and the details of an account. */
const LEFT_TO_USER = /^(?:llm_id|api_key|web_apikey|password|username|database|host|smtp_server|email|sender_name)$/;

/** Only the editor or the Go engine has these, so the table lacks them and they are not suggested. */
const ELSEWHERE = [
  ...["Bing", "RewriteQuestion", "WaitingDialogue", "Parallel", "Fillup", "DocsGenerator", "SearchMyDataset"],
  ...["GroupTitle", "HierarchyTitle", "Manual", "One", "Page", "QA", "Table"].map((kind) => `${kind}Chunker`),
];

const catalogueFrom = oncePer(({ version, operators }: Table) => {
  const types = new Map<string, Operator>();
  for (const name of new Set([...DESCRIPTIONS.keys(), ...Object.keys(operators), ...ELSEWHERE])) {
    const specs = Object.entries(operators[name] ?? {}).map(([id, facts]): SettingSpec => ({
      id,
      ...facts,
      isLeftToUser: LEFT_TO_USER.test(id),
      hasMoreOptions: true,
      consequence: REFUSAL,
    }));
    types.set(name, {
      name,
      description: DESCRIPTIONS.get(name),
      origin: "built-in",
      retired: ELSEWHERE.includes(name),
      inputs: specs.map((spec) => (spec.hasDefault ? { ...spec, required: false } : spec)),
      outputs: [],
      specs: new Map(specs.map((spec) => [spec.id, spec])),
    });
  }
  return Object.assign(types, { builtInFor: `RAGFlow ${version}` }) satisfies Catalogue;
});

let table: Table | undefined;

export function catalogue(): ReadonlyMap<string, Operator> & Catalogue {
  return catalogueFrom((table ??= load() as Table));
}
