import type { Dialect } from "../dialect";
import { FieldTable } from "../fields";

export const flowise: Dialect = {
  name: "flowise",
  title: "Flowise",
  markers: [],
  recognise: () => false,
  resembles: () => false,
  read: () => ({ graphs: [] }),
  fields: new FieldTable([]),
  rules: [],
  ruleOnNodeType: () => ({ kind: "structure" }),
};
