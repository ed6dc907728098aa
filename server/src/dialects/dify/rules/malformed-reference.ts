import { nodeRef } from "../../../contract/refs";
import { type FindingDraft, type Report, type Rule, unsafeFix } from "../../../contract/rule";
import { type Scope, scopesOf } from "../../../contract/scope";
import type { GraphNode } from "../../../graph/model";
import { replace, rewrite } from "../../../syntax/changes";
import { asString } from "../../../syntax/value";
import { quote } from "../../../text/wording";
import { dataOf, dataPath, type DifyWorkflow } from "../model";
import { readingsIn, severityOf } from "../references";
import { sitesIn, type Use, usesInText } from "../uses";
import { NAMESPACES, outputsOf } from "../variables";
import { whyNotId } from "../writing/ids";

type Fault = Pick<FindingDraft, "message" | "fixes">;

const AS_IT_STANDS = "Dify sends this text as it stands";
const KEY = /^[A-Za-z_]\w{0,29}$/;
const MAX_PARTS = 11;

export const malformedReference: Rule<DifyWorkflow> = {
  id: "malformed-reference",
  severity: "error",
  docs: {
    summary: "A Dify reference is written in a form that the engine does not recognise.",
    why: "In a text it must be `{{#id.output#}}`, with no spaces. The id has at most 50 letters, digits and `_`. Each later part has at most 30, and does not begin with a digit. The editor also accepts a `-`, but the engine sends such text on unchanged. A selector needs two entries, and a Jinja template takes values only through its `variables`.",
    fix: "Write it in that form, and rename a node or an output whose name does not fit.",
    evidence: "Runs of Dify's engine, graphon 0.7.0; its `variables/template_resolution.py`.",
  },
  example: {
    dialect: "dify",
    diff: `
 { "app": { "mode": "advanced-chat" }, "workflow": { "graph": { "nodes": [{ "id": "reply", "data": { "type": "answer",
-  "answer": "You said {{# sys.query #}}" } }] } } }
+  "answer": "You said {{#sys.query#}}" } }] } } }`,
  },
  checkGraph(file, report) {
    for (const reading of readingsIn(file)) {
      const { graph, use } = reading;
      if (use.isDormant) continue;
      const fault = use.text ? faultInText({ file, graph }, use) : faultInSelector({ file, graph }, use);
      if (fault) report({ ...fault, at: use.at, severity: severityOf(reading) });
    }
    for (const scope of scopesOf(file)) {
      for (const node of scope.graph.nodes.filter((each) => !scope.graph.idle.has(each))) {
        checkBareBraces(scope, node, report);
        if (node.type === "template-transform") checkTemplate(node, report);
      }
    }
  },
};

function faultInText(scope: Scope, { parts, text, at }: Use): Fault | undefined {
  const [first = "", ...keys] = parts.map(({ name }) => name);
  const node = scope.graph.nodesById.get(first);
  // One that names nothing is dead, whatever its form.
  if (!node && !NAMESPACES.has(first)) return undefined;
  if (node && !/^\w{1,50}$/.test(first)) {
    const id = first.replace(/\W/g, "_");
    const isFree = !scope.graph.nodesById.has(id) && !whyNotId(id);
    return {
      message: `${AS_IT_STANDS}: an id in it may have at most 50 letters, digits and "_". Rename ${quote(first)}.`,
      fixes: () =>
        isFree
          ? [unsafeFix(`Rename the node to ${quote(id)}`, [{ op: "rename", node: nodeRef(scope, node), id }])]
          : [],
    };
  }
  // In a pipeline's variable, the second part is a node's id.
  const unfit = keys.slice(first === "rag" ? 1 : 0).find((key) => !KEY.test(key));
  if (unfit !== undefined) {
    return {
      message: `${AS_IT_STANDS}: ${quote(unfit)} is not a name of at most 30 letters, digits and "_" that begins with no digit. Rename it, or pick the value out in another node.`,
    };
  }
  if (parts.length > MAX_PARTS) return { message: `${AS_IT_STANDS}: it has more than ${MAX_PARTS} parts. Shorten it.` };
  const proper = `{{#${[first, ...keys].join(".")}#}}`;
  return text === proper ? undefined : respelling(at, proper);
}

function respelling(at: Use["at"], proper: string): Fault {
  return {
    message: `${AS_IT_STANDS}. Write ${quote(proper)}.`,
    fixes: () => [unsafeFix(`Change to ${quote(proper)}`, [rewrite(at, proper)])],
  };
}

function faultInSelector(scope: Scope, { parts: [first, second], at }: Use): Fault | undefined {
  if (second || first!.name === "") return undefined;
  const names = first!.name.replace(/^\{\{#|#\}\}$/g, "").split(".");
  return {
    message: "A selector lists a node's id and then its output, so this one names nothing. Give it both.",
    fixes: () => (namesValue(scope, names) ? [unsafeFix("Split it at the dots", [replace(at.path, names)])] : []),
  };
}

function namesValue({ graph }: Scope, [first = "", second]: readonly string[]): boolean {
  const node = graph.nodesById.get(first);
  return second !== undefined && (node ? outputsOf(node).has(second) : NAMESPACES.has(first));
}

const BARE = /\{\{ {0,4}(\w{1,50}(?:\.[A-Za-z_]\w{0,29}){1,10}) {0,4}#?\}\}/g;

/** Such text may be meant for another program, so it is only a warning. */
function checkBareBraces(scope: Scope, node: GraphNode, report: Report): void {
  for (const { path, value, isDormant } of sitesIn(node, (text) => /\{\{[^#]/.test(text))) {
    if (typeof value !== "string" || isDormant) continue;
    for (const { 0: whole, 1: inside, index } of value.matchAll(BARE)) {
      const at = { path, start: index, end: index + whole.length };
      if (namesValue(scope, inside!.split(".")))
        report({ ...respelling(at, `{{#${inside}#}}`), at, severity: "warning" });
    }
  }
}

function checkTemplate(node: GraphNode, report: Report): void {
  const template = asString(dataOf(node).template) ?? "";
  // Jinja passes over a raw block, and a string inside an expression.
  if (/\{%[-+ ]{0,4}raw|["']\{\{#/.test(template)) return;
  for (const { at } of usesInText(template, dataPath(node, "template"))) {
    report({
      at,
      message:
        'A template is Jinja, in which this is a syntax error. List the value under "variables", and write {{ name }}.',
    });
  }
}
