// What `flowsift --help` prints: the commands by job, each with an example.
import type { Command } from "commander";

const EXAMPLES: Record<string, Record<string, string>> = {
  "Check and repair": {
    check: "--fix .",
    convert: "--write .",
    explain: "dead-reference",
  },
  Read: {
    outline: "flow.json --format svg > flow.svg",
    get: "flow.json Summarise prompt",
    downstream: "flow.json Summarise",
  },
  Edit: {
    set: "flow.json Summarise temperature 0.2 --write",
    add: "flow.json KSampler --title Refine --write",
    connect: "flow.json Summarise Reply --write",
    disconnect: "flow.json Summarise Reply --write",
    rename: "flow.json Summarise Digest --write",
    delete: "flow.json Reply --write",
    apply: "flow.json edits.json --write",
  },
  "Review and merge": {
    diff: "--git main...HEAD --format markdown",
    merge: "base.json ours.json theirs.json > merged.json",
    "git-setup": "",
  },
  Share: {
    scrub: "flow.json > public.json",
    requires: "picture.png",
    export: "flow.json --context prompt",
  },
  "For editors, agents and git to run": {
    lsp: "--stdio",
    mcp: "workflows/",
    "git-diff": "flow.json old.json 1a2b3c 100644 new.json 4d5e6f 100644",
    "git-merge": "%O %A %B %L %P",
  },
};

const NAME_WIDTH = 12;

const FOOTER = `Options:
  -V, --version  print the version
  -h, --help     print this, or after a command, its flags

Exit status: 0 fine; 1 errors, too many warnings, a difference or a conflict; 2 could not do the job.
`;

/** Gives the program its overview, and each command its example. */
export function addHelp(program: Command): void {
  const groups = Object.entries(EXAMPLES).map(([job, examples]) => {
    const entries = Object.entries(examples).map(([name, args]) => {
      const command = program.commands.find((each) => each.name() === name)!;
      const example = `$ flowsift ${name} ${args}`.trimEnd();
      command.addHelpText("after", `\nExample:\n  ${example}`);
      return `  ${name.padEnd(NAME_WIDTH)}${command.description()}\n  ${" ".repeat(NAME_WIDTH)}${example}`;
    });
    return [job, ...entries].join("\n");
  });
  const parts = ["Usage: flowsift <command> [options]", program.description(), "Commands:", ...groups, FOOTER];
  program.helpInformation = () => parts.join("\n\n");
}
