import { countOf, describeScrub, scrubFile } from "../../operations/scrub";
import { refuse } from "../../syntax/error";
import type { CommonFlags } from "../flags";
import { type Input, Inputs, isFolder, save } from "../inputs";
import { EXIT, note, print } from "../terminal";

export interface ScrubFlags extends CommonFlags {
  write?: boolean;
  check?: boolean;
}

export function runScrub(paths: readonly string[], flags: ScrubFlags): Promise<number> {
  const prints = !flags.write && !flags.check;
  if (prints && (paths.length !== 1 || isFolder(paths[0]!)))
    refuse('Name one file to print it scrubbed, or "-" for standard input. For more, add --write or --check.');
  // Unlike `convert`, it never passes on a text that it does not know: that would pass for scrubbed.
  return new Inputs(flags, { readsImages: true }).forEach(paths.length > 0 ? paths : ["."], (input) =>
    scrub(input, flags),
  );
}

function scrub(input: Input, { write, check }: ScrubFlags): number {
  const { path, file, found, origin } = input;
  const scrubbed = scrubFile(file);
  const { text, removed, left, summary } = scrubbed;
  const isClean = removed.length + left.length === 0;
  const onlyChecks = check === true || (write === true && origin === "image");
  if (!onlyChecks && write) save(input, text);
  else if (!onlyChecks) print(text);
  for (const line of describeScrub(scrubbed)) note(line, path);
  if (!onlyChecks) {
    if (!isClean || !found) note(summary, path);
    return left.length > 0 ? EXIT.findings : EXIT.fine;
  }
  if (isClean) return EXIT.fine;
  const advice =
    origin === "image"
      ? "Images are never written to: share the workflow that `flowsift scrub` prints instead."
      : "To take them out, use --write instead of --check.";
  note(`Not fit to publish: it holds ${countOf([...removed, ...left])}. ${advice}`, path);
  return check ? EXIT.findings : EXIT.failed;
}
