import type { GraphWriter } from "../../../contract/graph-writer";
import { quoteList } from "../../../text/wording";
import { randomText } from "../../../util/random";
import { NAMESPACES, SHARED } from "../variables";

/** The editor's ids are timestamps in milliseconds. These look like them, and can be repeated from a seed. */
export const idMaker: GraphWriter["idMaker"] = (_scope, isTaken, random) => () => {
  let id: string;
  do id = `17${randomText(random, "0123456789", 11)}`;
  while (isTaken(id));
  return id;
};

const RESERVED = [...NAMESPACES, SHARED];

export function whyNotId(id: string): string | undefined {
  if (!/^\w{1,50}$/.test(id)) return 'A reference can name only an id of at most 50 letters, digits and "_".';
  return RESERVED.includes(id) ? `References use ${quoteList(RESERVED, "and")} for variables.` : undefined;
}
