// The dumps of node types that users take from their own servers.
import type { JsonValue } from "../syntax/value";
import type { Options } from "./options";

/** What a format's server gives. */
export interface CatalogueForm {
  recognise(dump: JsonValue): boolean;
  /** Where the server gives it, such as `/object_info`. */
  route: string;
}

/** The user's dumps of this form. Where two know the same type, the first wins. */
export function dumpsOf({ catalogues = [] }: Options, form: CatalogueForm): JsonValue[] {
  const dumps = catalogues.map((each) => (typeof each === "function" ? each() : each));
  return dumps.filter((dump) => form.recognise(dump)).reverse();
}

/** A sentence on how to give a dump, in the terms of the front end at hand. */
export function howToGiveCatalogue({ catalogueControl }: Options, { route }: CatalogueForm): string {
  return `Save what your server answers at ${route}, and name that file in ${catalogueControl ?? 'the "catalogues" option'}.`;
}
