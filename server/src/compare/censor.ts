import type { WorkflowFile } from "../contract/dialect";
import { Masker } from "../contract/masker";
import { findSecrets, isInValue, type Secret } from "../contract/secrets";
import type { SourceDocument } from "../syntax/document";
import { PathMap } from "../syntax/path";
import type { ComparedValue } from "./compared-value";

/** A masker that also knows which values are secret by their place. */
export class Censor extends Masker {
  private readonly places = new Map<SourceDocument, PathMap<Secret>>();

  constructor(files: readonly WorkflowFile[]) {
    super(files);
    for (const file of files) {
      const inValues = findSecrets(file).filter(isInValue);
      this.places.set(file.document, new PathMap(inValues.map((secret) => [secret.at.path, secret])));
    }
  }

  /** Whether to hide the whole value: it is a secret, or it holds one that its text alone would not give away. */
  isSecret({ value, document, path }: ComparedValue): boolean {
    if (typeof value === "string" && this.copies.has(value)) return true;
    const secret = value === undefined ? undefined : this.places.get(document)?.get(path);
    if (!secret) return false;
    return typeof value !== "string" || secret.at.start === undefined || this.mask(value) === value;
  }
}
