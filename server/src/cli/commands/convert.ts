import { convertFile, describeNote, type Form } from "../../operations/convert";
import { FlowsiftError } from "../../syntax/error";
import type { CommonFlags } from "../flags";
import { type Input, Inputs, isFolder, save } from "../inputs";
import { EXIT, note, print } from "../terminal";

export interface ConvertFlags extends CommonFlags {
  to: Form;
  write?: boolean;
  check?: boolean;
}

export function runConvert(paths: readonly string[], flags: ConvertFlags): Promise<number> {
  const prints = !flags.write && !flags.check;
  if (prints && (paths.length !== 1 || isFolder(paths[0]!))) {
    throw new FlowsiftError(
      "refused",
      'Name one file to print its conversion, or "-" for standard input. For more, add --write or --check.',
    );
  }
  const job = (input: Input): number => convert(input, flags);
  return new Inputs(flags).forEach(paths.length > 0 ? paths : ["."], job, prints ? print : undefined);
}

function convert(input: Input, { to, write, check }: ConvertFlags): number {
  const { path, file, found } = input;
  if (found && to === "full" && !file.dialect.toFull) return EXIT.fine;
  const { text, edits, summary, notes } = convertFile(file, to);
  const changes = edits.length > 0;
  if (check) {
    if (changes)
      note(`Not in ${to === "full" ? "Full" : "Essential"} form. To convert it, use --write instead of --check.`, path);
    return changes ? EXIT.findings : EXIT.fine;
  }
  if (write) save(input, text);
  else print(text);
  if (changes || !found) note(summary, path);
  for (const each of notes) note(describeNote(each), path);
  return EXIT.fine;
}
