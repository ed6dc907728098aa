import type { Command } from "commander";
import { runAdd, runApply, runGet, runSet, wireCommand } from "./commands/edit";
import { choice, FILE, SUBGRAPH, WRITE } from "./flags";

const NODE = "a node's id, or a title that only it has";
const SETTING = "a name as the outline shows it, or a path such as messages[0].content";
const LIKE = "a workflow with a node of that type to start from";

type Declare = (name: string, description: string, run: (...args: never[]) => Promise<number>) => Command;

/** The commands that read and change nodes, values and wires by name. */
export function editingCommands(command: Declare): Command[] {
  const wiring = (name: "connect" | "disconnect", description: string): Command =>
    command(name, description, wireCommand(name))
      .argument("<file>", FILE)
      .argument("<source>", NODE)
      .argument("<target>", NODE)
      .option("--output <name>", "the source's port, if more than one fits")
      .option("--input <name>", "the target's port, if more than one fits")
      .option("--write", WRITE);

  const naming = [
    command("get", "print a node, or one of its values whole", runGet)
      .argument("<file>", FILE)
      .argument("<node>", NODE)
      .argument("[setting]", SETTING)
      .addOption(choice("--format <format>", "how to print it", ["text", "json"]).default("text"))
      .option("--reveal", "do not mask secrets"),

    command("set", "change a value, in every copy of it", runSet)
      .argument("<file>", FILE)
      .argument("<node>", NODE)
      .argument("<setting>", SETTING)
      .argument("[value]", "it is read as the setting's type")
      .option("--from-file <file>", 'take the value from a file, or "-" for standard input')
      .option("--json", "read the value as JSON")
      .option("--create", "allow a name that the node is not known to have")
      .option("--write", WRITE),

    command("add", "add a node; with --dialect, the file need not exist yet", runAdd)
      .argument("<file>", FILE)
      .argument("<type>", "the node's type")
      .option("--id <id>", "its id (default: a fresh one)")
      .option("--title <text>", "its title")
      .option("--parent <node>", "the container that it goes into")
      .option("--like <file>", LIKE)
      .option("--write", WRITE),

    wiring("connect", "wire two nodes"),
    wiring("disconnect", "remove a wire"),
  ];
  for (const each of naming) each.option(...SUBGRAPH);

  return [
    ...naming,
    command("apply", "make a list of edits, all or none", runApply)
      .argument("<file>", FILE)
      .argument("<edits>", 'a JSON list, a file that holds one, or "-" for standard input')
      .option("--like <file>", LIKE)
      .option("--write", WRITE),
  ];
}
