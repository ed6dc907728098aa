import type { Dialect } from "../dialect";
import { FieldTable } from "../fields";

export const langflow: Dialect = {
  name: "langflow",
  title: "Langflow",
  markers: [],
  recognise: () => false,
  resembles: () => false,
  read: () => ({ graphs: [] }),
  fields: new FieldTable([]),
  rules: [],
  ruleOnNodeType: () => ({ kind: "structure" }),
};
