// The one place that says where a file's secrets are, in every format.
import { allSettingsOf, type Graph, type GraphNode, recordsOf, type Setting } from "../graph/model";
import { secretsIn } from "../secrets";
import { withoutOverlaps, type FoundSecret } from "../secrets/found";
import { namedSecret } from "../secrets/named-values";
import { isSecretName, secretName } from "../secrets/names";
import { isPlaceholder, looksDrawn } from "../secrets/stand-ins";
import type { SourceDocument } from "../syntax/document";
import { type JsonPath, PathMap, type Place } from "../syntax/path";
import type { Span } from "../syntax/text-edits";
import { groupBy } from "../util/collections";
import { oncePer } from "../util/once";
import type { Workflow, WorkflowFile } from "./dialect";
import { privateTextsIn } from "./private-values";
import { oncePerWiring } from "./rewording";

export interface Secret extends Pick<FoundSecret, "kind" | "isDoubtful"> {
  /** A whole value, or a stretch of a string or a key. For text that is no part of any value, the value around it. */
  at: Place;
  text: string;
  /** Set only where it lies in a comment, or in what a syntax error or a repeated key hides. */
  unread?: Span;
}

/** Every secret in a file, and all that may be one. Nothing may print these. */
export const findSecrets = oncePer((file: WorkflowFile): readonly Secret[] => {
  const inValues = secretValues(file);
  return [...inValues, ...unreadSecrets(file.document, inValues)];
});

/** Those that the evidence is good enough to warn of, and to take out. */
export function certainSecrets(file: WorkflowFile): Secret[] {
  return findSecrets(file).filter(({ isDoubtful }) => !isDoubtful);
}

/** Whether blanking a value takes it out. */
export function isInValue({ at, unread }: Secret): boolean {
  return !unread && at.part !== "key";
}

export function spanOfSecret(document: SourceDocument, { at, unread }: Secret): Span {
  return unread ?? document.spanOf(at);
}

/** Whether some of the text is in no value, so that a secret there has no name or position to tell it by. */
export function isPartlyUnread({ errors, duplicateKeys }: SourceDocument): boolean {
  return errors.length > 0 || duplicateKeys.length > 0;
}

function secretValues(file: WorkflowFile): Secret[] {
  const { document, dialect, workflow } = file;
  const byPath = new PathMap<FoundSecret[]>();
  const paths: JsonPath[] = [];
  const add = (path: JsonPath, found: FoundSecret | undefined): void => {
    if (!found || byPath.get(path)?.push(found)) return;
    byPath.set(path, [found]);
    paths.push(path);
  };
  for (const path of dialect.secrets?.(file) ?? []) add(path, secretByPosition(document, path));
  const texts = privateTextsIn(document).filter(({ secrets }) => secrets.length > 0);
  const opaque = new PathMap<true>();
  for (const [index, graph] of workflow.graphs.entries()) {
    for (const [setting, found] of settingSecrets(graph, edgesIntoSecrets(workflow)[index]!))
      for (const path of recordsOf(setting)) add(path, found);
    for (const node of texts.length > 0 ? graph.nodes : [])
      for (const { path } of opaqueSettingsOf(node)) opaque.set(path, true);
  }
  const inKeys: Secret[] = [];
  for (const { path, inKey, text, secrets } of texts) {
    for (const found of secrets) {
      const { start, end } = found;
      if (inKey) inKeys.push({ ...found, at: { path, part: "key", start, end }, text: text.slice(start, end) });
      // Such a value is the name of a variable, unless somebody has pasted the secret in its place.
      else if (!opaque.get(path) || looksDrawn(text.slice(start, end))) add(path, found);
    }
  }
  return [...paths.flatMap((path) => secretsAt(document, path, byPath.get(path)!)), ...inKeys];
}

function secretsAt(document: SourceDocument, path: JsonPath, found: FoundSecret[]): Secret[] {
  const value = document.valueAt(path);
  if (typeof value !== "string") return [{ at: { path }, text: document.sourceAt(path) ?? "", kind: found[0]!.kind }];
  return withoutOverlaps(found).map(({ start, end, kind, isDoubtful }) => ({
    at: end - start === value.length ? { path } : { path, start, end },
    text: value.slice(start, end),
    kind,
    isDoubtful,
  }));
}

function secretByPosition(document: SourceDocument, path: JsonPath): FoundSecret | undefined {
  const value = document.valueAt(path);
  if (typeof value === "number") return { start: 0, end: 0, kind: "a secret" };
  return typeof value === "string" && !isPlaceholder(value)
    ? { start: 0, end: value.length, kind: "a secret" }
    : undefined;
}

const opaqueSettingsOf = oncePer((node: GraphNode) => allSettingsOf(node).filter(({ opaque }) => opaque));

type SettingSecret = readonly [Setting, FoundSecret];

/** For each graph, the positions of the edges that enter a secret input. */
const edgesIntoSecrets = oncePerWiring(({ graphs }: Workflow) =>
  graphs.map(({ edges }) =>
    [...edges.keys()].filter((index) =>
      isSecretName(edges[index]!.target.port?.id ?? edges[index]!.target.handle ?? ""),
    ),
  ),
);

/** What only the model can tell: a setting whose name is not its key, and a value that a wire takes to a secret input. */
function settingSecrets({ nodes, edges }: Graph, intoSecrets: readonly number[]): SettingSecret[] {
  const found: SettingSecret[] = [];
  for (const node of nodes) for (const each of ownSecretsOf(node)) found.push(each);
  const feeding = intoSecrets.map((index) => edges[index]!);
  if (feeding.length === 0) return found;
  const edgesInto = groupBy(edges, ({ target }) => target.node);
  const sources = new Set(feeding.map(({ source, startsAt }) => startsAt ?? source.node));
  for (const source of sources) {
    // A node with one wire and no text of its own only hands a value on.
    const [only, ...others] = edgesInto.get(source!) ?? [];
    if (source && only && others.length === 0 && textsOf(source).length === 0) sources.add(only.source.node);
    else if (source) found.push(...heldSecrets(textsOf(source)));
  }
  return found;
}

const ownSecretsOf = oncePer((node: GraphNode): SettingSecret[] => {
  const texts = textsOf(node);
  if (texts.length === 0) return [];
  const named: SettingSecret[] = [];
  for (const setting of texts) {
    const { name, value, path, opaque } = setting;
    const kind = path.at(-1) === name ? undefined : secretName(name);
    const found = kind && (!opaque || looksDrawn(value)) ? namedSecret(kind, value, "setting") : undefined;
    if (found) named.push([setting, found]);
  }
  // A value that is saved by position has only its node's title and ports to name it.
  const unnamed = texts.filter(({ path, spec }) => typeof path.at(-1) === "number" && !spec);
  const isTitled = texts.length === 1 && isSecretName(node.title ?? "");
  const hasPort = unnamed.length > 0 && node.inputs.some(({ id }) => isSecretName(id));
  if (!isTitled && !hasPort) return named;
  const drawn = (isTitled ? texts : unnamed).filter(({ value }) => looksDrawn(value));
  return [...named, ...heldSecrets(drawn)];
});

type Text = Setting & { value: string };

function textsOf({ settings }: GraphNode): Text[] {
  return settings.filter((each): each is Text => typeof each.value === "string" && each.value !== "" && !each.isStock);
}

/** Among several texts, only one that looks drawn at random can be picked out as the secret. */
function heldSecrets(texts: readonly Text[]): SettingSecret[] {
  return texts.flatMap((setting): SettingSecret[] => {
    const isAlone = texts.length === 1 && !setting.opaque;
    const found = namedSecret({ kind: "key", isPlain: isAlone }, setting.value, "quoted");
    return found ? [[setting, found]] : [];
  });
}

/** Text that is in no value can only be searched as it stands. */
function unreadSecrets(document: SourceDocument, inValues: readonly Secret[]): Secret[] {
  const { text } = document;
  const stretches = isPartlyUnread(document) ? [{ start: 0, end: text.length }] : document.comments();
  const found = stretches.flatMap(({ start, end }) =>
    secretsIn(text.slice(start, end)).map((each) => ({ ...each, start: start + each.start, end: start + each.end })),
  );
  if (found.length === 0) return [];
  const isRead = new Uint8Array(text.length);
  for (const { start, end } of inValues.map(({ at }) => document.spanOf(at))) isRead.fill(1, start, end);
  return found
    .filter(({ start }) => !isRead[start])
    .map(({ start, end, kind, isDoubtful }) => ({
      at: { path: document.pathAt(start) },
      text: text.slice(start, end),
      kind,
      isDoubtful,
      unread: { start, end },
    }));
}
