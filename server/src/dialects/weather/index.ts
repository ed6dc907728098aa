import type { Dialect } from "../dialect";
import { FieldTable } from "../fields";

export const weather: Dialect = {
  name: "weather",
  title: "Weather",
  markers: [],
  recognise: () => false,
  resembles: () => false,
  read: () => ({ graphs: [] }),
  fields: new FieldTable([]),
  rules: [],
  ruleOnNodeType: () => ({ kind: "structure" }),
};
