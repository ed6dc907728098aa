import type { Dialect } from "../dialect";
import { FieldTable } from "../fields";

export const flowdrop: Dialect = {
  name: "flowdrop",
  title: "FlowDrop",
  markers: [],
  recognise: () => false,
  resembles: () => false,
  read: () => ({ graphs: [] }),
  fields: new FieldTable([]),
  rules: [],
  ruleOnNodeType: () => ({ kind: "structure" }),
};
