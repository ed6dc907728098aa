import type { MaybeJson } from "../../syntax/value";

export const ANY_TYPE = "*";
export const COMBO = "COMBO";

const WILDCARDS = new Set(["", "0", "-1", "COMFY_MATCHTYPE_V3"]);

/** A type as a file or a dump writes it, with one spelling for "anything" and one for a list of choices. */
export function slotType(written: MaybeJson): string {
  if (Array.isArray(written)) return COMBO;
  const type = typeof written === "string" || typeof written === "number" ? String(written) : "";
  return WILDCARDS.has(type) ? ANY_TYPE : type;
}

export function typesConnect(a: string, b: string): boolean {
  if (a === b || a === ANY_TYPE || b === ANY_TYPE) return true;
  const names = new Set(namesIn(a));
  return names.has(ANY_TYPE) || namesIn(b).some((name) => name === ANY_TYPE || names.has(name));
}

function namesIn(type: string): string[] {
  return (type.includes(",") ? type.split(",") : [type]).map((name) => name.trim().toLowerCase());
}

/** A type from a node's class, which is what the server goes by, as `Port.types`. */
export function portTypes(type: string | undefined): string[] | undefined {
  const names = namesIn(type ?? ANY_TYPE);
  return names.includes(ANY_TYPE) ? undefined : names;
}

/** The same for a type that only the file gives. A list of choices has been written in too many ways to go by. */
export function savedPortTypes(type: string, isWidget: boolean): string[] | undefined {
  const isChoice = isWidget
    ? !/^(?:INT|FLOAT|STRING|BOOLEAN)$/.test(type)
    : type === COMBO || (type.includes(",") && /[^A-Z\d_, ]/.test(type));
  return isChoice ? undefined : portTypes(type);
}
