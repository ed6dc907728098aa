/**
 * What was worked out from the parts of a document, kept for its later versions: an edit makes new objects only of
 * the parts that it touches. Nothing but the part, the stamp and the file's options may go into a result.
 */
export class Memo {
  private readonly byPurpose = new Map<unknown, WeakMap<object, { stamp: string; result: unknown }>>();

  recall<T>(purpose: unknown, part: object, stamp: string, compute: () => T): T {
    let results = this.byPurpose.get(purpose);
    if (!results) this.byPurpose.set(purpose, (results = new WeakMap()));
    let known = results.get(part);
    if (known?.stamp !== stamp) results.set(part, (known = { stamp, result: compute() }));
    return known.result as T;
  }
}
