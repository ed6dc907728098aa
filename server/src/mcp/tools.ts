import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { diffFiles, formatDiff, MAX_VALUES_SHOWN } from "../compare";
import { Censor } from "../compare/censor";
import type { WorkflowFile } from "../contract/dialect";
import { requireWorkflow } from "../dialects/open";
import { requireSound } from "../edits/print";
import { textAt } from "../host/git";
import { editWorkflow } from "../operations/editing";
import { findNode } from "../operations/editing/names";
import { scopesIn } from "../operations/graph-names";
import { applyFixWithId } from "../operations/fix-ids";
import { messageOf, refuse } from "../syntax/error";
import { inlineJson } from "../text/json";
import { plural } from "../text/wording";
import { nodeText } from "../views/node-text";
import { describeNodeType, searchTypes } from "../views/node-types";
import { textOutline } from "../views/outline/text";
import { Values } from "../views/values";
import { dialect, EDIT, node, offset, path, subgraph, withExactValue } from "./arguments";
import { bounded, findingLines, findingsOf, page, reply } from "./replies";
import type { Workspace } from "./workspace";

const MAX_TYPES = 60;
const MAX_EDIT_DIFF = 8000;

const READS = { readOnlyHint: true, openWorldHint: false };

export function registerTools(server: McpServer, workspace: Workspace): void {
  server.registerTool(
    "outline",
    {
      description:
        "Lists a workflow's nodes, their values and their wires, in a fraction of the file's size. Read this, and not the file. Long values are cut short: get has them whole.",
      inputSchema: { path, offset },
      annotations: READS,
    },
    (args) =>
      reply(() => {
        const { file } = workspace.open(args.path);
        requireSound(file);
        return page(textOutline(file).join("\n"), args.offset);
      }),
  );

  server.registerTool(
    "get",
    {
      description:
        "Gives one node with all its settings, ports and wires, or one setting whole. Secrets show as ••••••.",
      inputSchema: {
        path,
        node,
        setting: z.string().optional().describe("A name, or a path such as messages[0].content"),
        subgraph,
        offset,
      },
      annotations: READS,
    },
    (args) =>
      reply(() => {
        const { file } = workspace.open(args.path);
        const [found, values] = [findNode(scopesIn(file, args.subgraph), args.node), new Values(file)];
        if (args.setting === undefined) return page(nodeText(values.node(found)), args.offset);
        const value = values.at(found, args.setting);
        return page(typeof value === "string" ? value : inlineJson(value), args.offset);
      }),
  );

  server.registerTool(
    "check",
    {
      description:
        "Finds what would stop a workflow from running, with the id of each fix on offer. Given a folder, it lists the workflows there with a count of their findings.",
      inputSchema: { path: z.string().default(".").describe("A workflow file or a folder"), offset },
      annotations: READS,
    },
    (args) => reply(() => page(checkAll(workspace, args.path), args.offset)),
  );

  server.registerTool(
    "node_types",
    {
      description:
        "Searches the node types that can be added to a workflow or, given a type, describes its settings and ports.",
      inputSchema: {
        path,
        query: z.string().optional(),
        type: z.string().optional(),
        dialect: dialect.describe("For a file that does not exist yet"),
      },
      annotations: READS,
    },
    (args) =>
      reply(() => {
        const { file } = editWorkflow(workspace.open(args.path, args.dialect).file, []);
        const lines = args.type === undefined ? typeLines(file, args.query) : describeNodeType(file, args.type);
        return bounded(new Censor([file]).mask(lines.join("\n")));
      }),
  );

  server.registerTool(
    "edit",
    {
      description:
        "Changes a workflow by a list of edits, all or none, or by one fix from check. It writes every copy of a value or wire that the format keeps, and replies with the diff and any new findings. A port can be left out where only one fits.",
      inputSchema: {
        path,
        edits: z.array(EDIT).optional(),
        fix: z
          .string()
          .optional()
          .describe("The id of a fix, in place of edits. Any change to the file makes the ids stale"),
        dry_run: z.boolean().optional().describe("Only say what would happen"),
        like: z.string().optional().describe("Another workflow file, with nodes of the types that are added"),
        dialect: dialect.describe("Starts a new file of this format"),
      },
      annotations: { destructiveHint: true, openWorldHint: false },
    },
    (args) =>
      reply(() => {
        if ((args.edits === undefined) === (args.fix === undefined)) refuse('Give either "edits" or "fix".');
        const opened = workspace.open(args.path, args.dialect);
        const like = args.like === undefined ? undefined : workspace.open(args.like).file;
        const result = args.edits
          ? editWorkflow(opened.file, args.edits.map(withExactValue), like)
          : applyFixWithId(opened.file, args.fix!);
        const before = opened.isNew ? editWorkflow(opened.file, []).file : opened.file;
        const censor = new Censor([before, result.file]);
        const diff = bounded(diffText(before, result.file), "Call diff for all of it.", MAX_EDIT_DIFF);
        const findings = findingLines(result.file, result.added, !args.dry_run);
        const notes = result.notes.filter((note) => !result.added.some(({ message }) => note.includes(message)));
        if (!args.dry_run) workspace.save(opened, result.text);
        const lines = [
          args.dry_run ? "Dry run: nothing was written." : `Wrote ${opened.name}.`,
          ...notes.map((note) => censor.mask(note)),
          diff,
          ...(findings.length > 0 ? ["New findings:", ...findings] : ["No new findings."]),
        ];
        return bounded(lines.join("\n"));
      }),
  );

  server.registerTool(
    "diff",
    {
      description:
        "Says what changed in meaning in a workflow: since a git revision (HEAD by default), or from another file.",
      inputSchema: {
        path,
        old_path: z.string().optional(),
        revision: z
          .string()
          .regex(/^\w[\w./~^@{}-]*$/)
          .optional(),
        offset,
      },
      annotations: READS,
    },
    (args) =>
      reply(() => {
        const { file, path: real } = workspace.open(args.path);
        const old =
          args.old_path === undefined
            ? requireWorkflow(textAt(args.revision ?? "HEAD", real), file.options)
            : workspace.open(args.old_path).file;
        return page(diffText(old, file), args.offset);
      }),
  );
}

function diffText(before: WorkflowFile, after: WorkflowFile): string {
  return formatDiff(diffFiles(before, after, { maxValues: MAX_VALUES_SHOWN }), "text").trimEnd();
}

function checkAll(workspace: Workspace, given: string): string {
  const lines = Array.from(workspace.openAll(given), (each) => {
    if ("error" in each) return { summary: `${each.name}: ${messageOf(each.error)}`, details: () => [] };
    const { name, file } = each;
    const findings = findingsOf(file);
    const counts = (["error", "warning"] as const).map((level) =>
      plural(findings.filter(({ severity }) => severity === level).length, level),
    );
    return {
      summary: `${name} (${file.dialect.name}): ${counts.join(", ")}`,
      details: () => [...findingLines(file, findings, true), ...(file.workflow.notes ?? [])],
    };
  });
  if (lines.length === 1) return [lines[0]!.summary, ...lines[0]!.details()].join("\n");
  return lines.length === 0
    ? "There are no workflows there."
    : [...lines.map(({ summary }) => summary), "Check one file to see its findings."].join("\n");
}

function typeLines(file: WorkflowFile, query: string | undefined): string[] {
  const found = searchTypes(file, query);
  const lines = found
    .slice(0, MAX_TYPES)
    .map(({ type, description }) => (description ? `${type}: ${description}` : type));
  if (found.length === 0) return ['No type matches. Try fewer words, or add a node "like" one in another file.'];
  return found.length > MAX_TYPES ? [...lines, `${found.length - MAX_TYPES} more. Narrow the query.`] : lines;
}
