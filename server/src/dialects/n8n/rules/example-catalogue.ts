import type { JsonValue } from "../../../syntax/value";

const rows = {
  name: "rows",
  type: "fixedCollection",
  typeOptions: { multipleValues: true },
  options: [{ name: "values" }],
};

/** A made-up type, for the examples of the rules that need a catalogue. */
export const EXAMPLE_CATALOGUE: JsonValue = [1, 2].map((version) => ({
  name: "n8n-nodes-acme.table",
  version,
  properties: [rows],
}));
