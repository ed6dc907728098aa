import type { Dialect } from "../dialect";
import { FieldTable } from "../fields";

export const ragflow: Dialect = {
  name: "ragflow",
  title: "RAGFlow",
  markers: [],
  recognise: () => false,
  resembles: () => false,
  read: () => ({ graphs: [] }),
  fields: new FieldTable([]),
  rules: [],
  ruleOnNodeType: () => ({ kind: "structure" }),
};
