import { Command, Option } from "commander";
import { version } from "../../../package.json";
import { FOLLOW_CHOICES } from "../operations/downstream";
import { SERIALIZATION_CONTEXTS } from "../operations/handlers";
import { CHECK_FORMATS, runCheck } from "./commands/check";
import { runConvert } from "./commands/convert";
import { runDiff } from "./commands/diff";
import { runExplain } from "./commands/explain";
import { runExport } from "./commands/export";
import { runGitDiff } from "./commands/git-diff";
import { runGitMerge } from "./commands/git-merge";
import { runGitSetup } from "./commands/git-setup";
import { runMerge } from "./commands/merge";
import { runDelete, runDownstream, runRename } from "./commands/nodes";
import type { OutlineFlags } from "./commands/outline";
import {
  choice,
  commaList,
  wholeNumber,
  withCommonFlags,
  withConversionFlags,
  type CommonFlags,
  FILE,
  repeated,
  SUBGRAPH,
  WRITE,
} from "./flags";
import { addHelp } from "./help";
import { EXIT, onWriteError, print } from "./terminal";
import { refuse } from "../syntax/error";
import { runRequires } from "./commands/requires";
import { runScrub } from "./commands/scrub";
import { editingCommands } from "./editing-commands";

const PATHS = 'files, folders, or "-" for standard input (default: this folder)';

const IMAGES = "in folders, also read the workflows inside PNG and WebP images";
const LAYOUT = "list each change of layout, which is otherwise summed up in one line";
const PREFER = "the side that wins every conflict";
const UNABRIDGED = "show every change whole, however large";

export function buildProgram(setStatus: (status: number) => void): Command {
  const program = new Command("flowsift")
    .description("Checks, repairs and converts the workflow files that node-graph editors save.")
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: print, writeErr: (text) => print(text, "stderr") });

  const command = (name: string, description: string, run: (...args: never[]) => number | Promise<number>): Command =>
    program
      .command(name)
      .description(description)
      .action(async (...args) => setStatus(await run(...(args as never[]))));

  const readers = [
    command("check", "report what is wrong or does not belong", runCheck)
      .argument("[paths...]", PATHS)
      .option("--fix", "apply the safe fixes")
      .addOption(new Option("--apply <id>", "make the one fix that has this id in the JSON output").conflicts("fix"))
      .option("--unsafe", "with --fix, also apply evident fixes that can change what the workflow does")
      .addOption(choice("--format <format>", "how to print the findings", CHECK_FORMATS).default("text"))
      .option("--max-warnings <n>", "fail when there are more warnings than this", wholeNumber)
      .option("--baseline <file>", "report only the findings that this file does not list")
      .option("--update-baseline", "write the findings there, so that later runs report only new ones")
      .option("--images", IMAGES),

    withConversionFlags(
      command("convert", "remove the editor's own state, which leaves the Essential form", runConvert)
        .argument("[paths...]", PATHS)
        .addOption(choice("--to <form>", "the form to convert to", ["essential", "full"]).default("essential"))
        .option("--write", WRITE)
        .addOption(new Option("--check", "change nothing, and fail if a file would change").conflicts("write")),
    ),

    withConversionFlags(
      command("export", "print what the server runs, a copy of some nodes, or a subgraph", runExport)
        .argument("<file>", FILE)
        .addOption(choice("--context <context>", "what it is for", SERIALIZATION_CONTEXTS).default("workflow"))
        .option("--nodes <ids>", "the nodes to clone or promote, with commas between them", commaList)
        .option(...SUBGRAPH)
        .option("--widget <id.name>", "an inner widget to promote to a subgraph input; can be repeated", commaList)
        .option("--reseed", "draw new seeds for the clones")
        .option("--seed <n>", "make everything random repeatable", wholeNumber),
    ),

    command("scrub", "take out secrets, run state and personal paths, for publishing", runScrub)
      .argument("[paths...]", PATHS)
      .option("--write", WRITE)
      .addOption(new Option("--check", "change nothing, and fail if a file holds any").conflicts("write"))
      .option("--images", IMAGES),
    command("requires", "list what a workflow needs installed or set up", runRequires)
      .argument("[paths...]", PATHS)
      .addOption(choice("--format <format>", "how to print the list", ["text", "json"]).default("text"))
      .option("--images", IMAGES),
    command("downstream", "list the nodes downstream of some, one id to a line", runDownstream)
      .argument("<file>", FILE)
      .argument("<ids...>", "the nodes to start from")
      .addOption(choice("--follow <edges>", "which edges to follow", FOLLOW_CHOICES).default("all"))
      .option("--direct", "go one step only")
      .option(...SUBGRAPH),

    ...editingCommands(command),

    command("rename", "change a node's id wherever it is written", runRename)
      .argument("<file>", FILE)
      .argument("<old>", "the node's id")
      .argument("<new>", "its new id")
      .option(...SUBGRAPH)
      .option("--write", WRITE),

    command("delete", "delete nodes with their edges and all that belongs to them", runDelete)
      .argument("<file>", FILE)
      .argument("<ids...>", "the nodes to delete")
      .option(...SUBGRAPH)
      .option("--write", WRITE),

    // The layout library is large, and no other command needs it.
    command("outline", "show a workflow as text, JSON, Mermaid or SVG", async (path: string, flags: OutlineFlags) =>
      (await import("./commands/outline")).runOutline(path, flags),
    )
      .argument("<file>", FILE)
      .addOption(choice("--format <format>", "how to show it", ["text", "json", "mermaid", "svg"]).default("text")),

    command("diff", "show what changed in meaning between files, folders or revisions", runDiff)
      .usage("[options] <old> <new>\n       flowsift diff [options] --git [revision] [paths...]")
      .argument("[args...]", 'two files ("-" is standard input) or two folders; with --git, a revision and paths')
      .option("--git", "compare the working tree with a revision (default: HEAD), a range A..B, or one commit A^!")
      .addOption(
        choice("--format <format>", "how to show the changes", ["text", "json", "markdown", "svg"]).default("text"),
      )
      .option("--layout", LAYOUT)
      .option("--unabridged", UNABRIDGED),

    command("git-diff", "act as git's external diff driver", runGitDiff)
      .argument("<args...>", "what git passes")
      .option("--layout", LAYOUT)
      .option("--unabridged", UNABRIDGED),

    command("merge", "merge two versions by node, wire and value, and print the result", runMerge)
      .argument("<base>", "the version that both started from")
      .argument("<ours>", "our version, whose layout of the text is kept")
      .argument("<theirs>", "their version")
      .addOption(choice("--prefer <side>", PREFER, ["ours", "theirs"])),

    command("git-merge", "act as git's merge driver", runGitMerge)
      .argument("<args...>", "what git passes for %O %A %B %L %P")
      .addOption(choice("--prefer <side>", PREFER, ["ours", "theirs"])),
  ];
  readers.forEach(withCommonFlags);

  command("git-setup", "make git diff and merge with Flowsift, in this repository", runGitSetup);

  command("explain", "describe a rule, or list them all", runExplain).argument("[rule]", "a rule's id");

  command("mcp", "serve agents over the Model Context Protocol", runMcp)
    .argument("[folders...]", "the only folders in which it reads and writes (default: this one)")
    .option("--catalogue <file>", "a dump of your server's node types (repeatable)", repeated);

  program
    .command("lsp")
    .description("run the language server")
    .requiredOption("--stdio", "talk over standard input and output")
    .addOption(new Option("--clientProcessId <pid>", "end when this process does").hideHelp())
    .action(runServer);
  addHelp(program);
  return program;
}

/** The protocol's library is large, so it has a bundle of its own, beside this one. */
async function runMcp(folders: string[], { catalogue }: CommonFlags): Promise<number> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a bundle of its own
  const { serve } = require("./mcp.js") as {
    serve: (folders: string[], catalogue?: string[]) => Promise<string | undefined>;
  };
  const failure = await serve(folders.length > 0 ? folders : ["."], catalogue);
  return failure === undefined ? EXIT.fine : refuse(failure);
}

function runServer(): void {
  for (const stream of ["stdout", "stderr"] as const)
    process[stream].on("error", (error) => onWriteError(error, stream));
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a bundle of its own, beside this one
  require("./server.js");
}
