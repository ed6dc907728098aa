import type { Port } from "../../graph/model";
import type { MaybeJson } from "../../syntax/value";

export const ANY_TYPE = "*";
export const COMBO = "COMBO";

const WILDCARDS = new Set(["", "0", "-1", "COMFY_MATCHTYPE_V3"]);

/** A port whose type may be known from its node's class, which is what the server goes by. */
export interface TypedPort extends Port {
  declaredType?: string;
}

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
  return type.split(",").map((name) => name.trim().toLowerCase());
}

export function typesClash(output: TypedPort, input: TypedPort): boolean {
  return !typesConnect(output.declaredType ?? ANY_TYPE, input.declaredType ?? ANY_TYPE);
}
