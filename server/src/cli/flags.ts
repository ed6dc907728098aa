import { type Command, InvalidArgumentError, Option } from "commander";
import { DIALECT_NAMES, type DialectName } from "../dialects/registry";

export const FILE = 'a workflow, or "-" for standard input';
export const WRITE = "write the result to the file instead of printing it";
export const SUBGRAPH = ["--subgraph <name>", "the id or title of the subgraph, or of one workflow in a list"] as const;

/** The flags of every command that reads files. */
export interface CommonFlags {
  dialect?: DialectName;
  config?: string;
  ignoreUnknown?: boolean;
  images?: boolean;
  stdinFilename?: string;
  catalogue?: string[];
  objectInfo?: string;
  baseline?: string;
  weatherEdition?: "classic" | "lean";
  unsafe?: boolean;
  dropUnknown?: boolean;
  deletedPorts?: "keep" | "remove";
}

export function withCommonFlags(command: Command): Command {
  return command
    .addOption(choice("--dialect <name>", "read files as this format, without recognising them", DIALECT_NAMES))
    .option("--config <file>", "use this configuration instead of the nearest flowsift.json")
    .option("--ignore-unknown", "pass over named files that are not workflows")
    .option("--stdin-filename <path>", 'the name of what "-" reads from standard input')
    .option(
      "--catalogue <file>",
      "a dump of your ComfyUI, Flowise, Langflow or n8n server's node types (repeatable)",
      repeated,
    )
    .option("--object-info <file>", "a dump of ComfyUI's /object_info")
    .addOption(
      choice("--weather-edition <edition>", "which fields Weather's Essential form keeps", ["classic", "lean"]),
    );
}

export function withConversionFlags(command: Command): Command {
  return command
    .option("--unsafe", "also make the reductions that lose something")
    .option("--drop-unknown", "also drop the keys that Weather does not define")
    .addOption(
      choice("--deleted-ports <action>", "what to do with Weather ports marked isDeleted", ["keep", "remove"]),
    );
}

export function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("It must be a whole number of at most 15 digits.");
  return Number(text);
}

export function repeated(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

export function commaList(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...text.split(",").flatMap((item) => item.trim() || [])];
}
