import { URI } from "vscode-uri";

/** Clients spell one URI in several ways, such as `C:` and `c%3A`. */
export function normalised(uri: string): string {
  try {
    return URI.parse(uri).toString();
  } catch {
    return uri;
  }
}

/** Nothing for a document that is not on disk, such as an untitled one. */
export function filePathOf(uri: string): string | undefined {
  return /^file:/i.test(uri) ? URI.parse(uri).fsPath : undefined;
}

export function uriOf(filePath: string): string {
  return URI.file(filePath).toString();
}
