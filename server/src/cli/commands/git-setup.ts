import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { createFile, readText, writeText } from "../../host/files";
import { git, repositoryRoot, tryGit } from "../../host/git";
import { EXTENSIONS } from "../../host/walk";
import { contentStart } from "../../syntax/lines";
import { printable } from "../../text/wording";
import { EXIT, print } from "../terminal";

const ATTRIBUTES = EXTENSIONS.map((extension) => `*${extension} diff=flowsift merge=flowsift`);

export function runGitSetup(): number {
  const root = repositoryRoot();
  const changes = [...configure(), ...addAttributes(join(root, ".gitattributes"))];
  const lines = changes.length > 0 ? changes : ["Nothing changed: both drivers were already set up."];
  for (const line of [...lines, ...overruled(root)]) print(`${printable(line)}\n`);
  return EXIT.fine;
}

function configure(): string[] {
  // An editor or a desktop client may run git without the PATH that finds "flowsift".
  const [node, script] = [process.execPath, realpathSync(process.argv[1]!)].map(
    (path) => `'${path.replaceAll(sep, "/").replaceAll("'", "'\\''")}'`,
  );
  const run = `${node} ${script}`;
  // A driver that fails to start would leave our side alone, as if theirs had changed nothing.
  const ifInstalled = `test -x ${node} && test -f ${script} && exec ${run}`.replaceAll("%", "%%");
  const settings = {
    "diff.flowsift.command": `${run} git-diff --`,
    "merge.flowsift.name": "Flowsift",
    "merge.flowsift.driver": `${ifInstalled} git-merge -- %O %A %B %L %P; git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B`,
  };
  return Object.entries(settings).flatMap(([key, value]) => {
    const old = tryGit(["config", "--local", "--get", key]).stdout.toString().replace(/\n$/, "");
    if (old === value) return [];
    git("config", "--local", "--replace-all", key, value);
    return `Set ${key} in this clone's git configuration${old ? `. It was: ${old}` : "."}`;
  });
}

/** They go first, so that what the file already says of some of these files still holds. */
function addAttributes(path: string): string[] {
  const old = existsSync(path) ? readText(path) : undefined;
  const text = old ?? "";
  const present = new Set(text.split("\n").map((line) => line.trim().replace(/\s+/g, " ")));
  const missing = ATTRIBUTES.filter((line) => !present.has(line));
  if (missing.length === 0) return [];
  const [start, lineBreak] = [contentStart(text), /\r?\n/.exec(text)?.[0] ?? "\n"];
  const written = text.slice(0, start) + missing.join(lineBreak) + lineBreak + text.slice(start);
  if (old === undefined) createFile(path, written);
  else writeText(path, written, old);
  return ["Added to .gitattributes, which you should commit:", ...missing.map((line) => `  ${line}`)];
}

function overruled(root: string): string[] {
  return Object.entries({ JSON: "workflow.json", YAML: "workflow.yml" }).flatMap(([syntax, sample]) => {
    const fields = git("-C", root, "check-attr", "-z", "diff", "merge", "--", sample).split("\0");
    return [fields.slice(1, 3), fields.slice(4, 6)].flatMap(([attribute, value]) =>
      value === "flowsift"
        ? []
        : `Another rule makes "${attribute}" of ${syntax} files "${value}", so that driver is not used. Remove it.`,
    );
  });
}
