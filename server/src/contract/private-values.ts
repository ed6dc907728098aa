// One walk over a file's values, for all in them that must not be published. It needs no model, so it also sees what
// lies outside every node.
import { secretsIn } from "../secrets";
import { withoutOverlaps, type FoundSecret } from "../secrets/found";
import { namedSecret } from "../secrets/named-values";
import { type SecretName, secretName } from "../secrets/names";
import { type PersonalFolder, personalFoldersIn } from "../secrets/personal-paths";
import type { SourceDocument } from "../syntax/document";
import type { JsonPath, PathStep } from "../syntax/path";
import { asString, isObject, type JsonObject, type JsonValue } from "../syntax/value";
import { oncePer } from "../util/once";

/** A string, or a key, with what was found in it. */
export interface PrivateText {
  path: JsonPath;
  inKey: boolean;
  text: string;
  secrets: readonly FoundSecret[];
  folders: readonly PersonalFolder[];
}

export const privateTextsIn = oncePer(({ value = null }: SourceDocument): readonly PrivateText[] => {
  const found = typeof value === "object" && value ? textsIn(value, 0) : [];
  if (keyNames.size > MAX_KEPT_KEYS) keyNames.clear();
  longTexts.clear();
  return found;
});

const NONE: readonly never[] = [];
/** Every format has its nodes within this depth. */
const NODES_DEPTH = 4;
/** Stands for the depth of an entry in a long collection, such as a node. */
const ENTRY = -1;
const SHORT_COLLECTION = 20;
/** An edit leaves the other collections and their entries the same objects, so they are not read again. */
const kept = new WeakMap<object, readonly PrivateText[]>();
/** Files have few different keys, and the same ones from one keystroke, or one file, to the next. */
const MAX_KEPT_KEYS = 10_000;
const keyNames = new Map<string, { name: SecretName | undefined; secrets: readonly FoundSecret[] }>();
/** A file often has several copies of a prompt or a script. */
const longTexts = new Map<string, PrivateText | undefined>();
const LONG_TEXT = 200;

/** The paths start at `container`. */
function textsIn(container: JsonObject | JsonValue[], depth: number): readonly PrivateText[] {
  const isList = Array.isArray(container);
  const isLong =
    depth !== ENTRY && depth <= NODES_DEPTH && (isList ? container : Object.keys(container)).length > SHORT_COLLECTION;
  const isKept = isLong || depth === ENTRY;
  let found = isKept ? kept.get(container) : undefined;
  if (found) return found;
  const inner = isLong ? ENTRY : depth === ENTRY ? NODES_DEPTH + 1 : depth + 1;
  found = isList ? textsInList(container, inner) : textsInObject(container, inner);
  if (isKept) kept.set(container, found);
  return found;
}

function textsInList(list: JsonValue[], depth: number): readonly PrivateText[] {
  let found: PrivateText[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const [item, previous] = [list[index], list[index - 1]];
    // A command's arguments, or a header as a pair.
    const isNamed = typeof previous === "string" && (previous.startsWith("--") || isHeaderPair(list, previous));
    found = visit(item, index, isNamed ? secretName(previous) : undefined, depth, found);
  }
  return found ?? NONE;
}

function isHeaderPair(list: JsonValue[], first: string): boolean {
  return list.length === 2 && /^(?:authorization$|x-)/i.test(first);
}

function textsInObject(object: JsonObject, depth: number): readonly PrivateText[] {
  let found: PrivateText[] | undefined;
  for (const key in object) {
    const value = object[key];
    const { name, secrets } = aboutKey(key);
    if (secrets.length > 0) (found ??= []).push({ path: [key], inKey: true, text: key, secrets, folders: NONE });
    // What a form shows in an empty field is its maker's example.
    if (key === "placeholder" && typeof value === "string" && secretsIn(value).every(({ isDoubtful }) => isDoubtful))
      continue;
    found = visit(value, key, key === "value" ? nameOfRow(object) : name, depth, found);
    if (name && isObject(value) && !nameOfRow(value)) found = withOwnValue(value, key, name, found);
  }
  return found ?? NONE;
}

function aboutKey(key: string): { name: SecretName | undefined; secrets: readonly FoundSecret[] } {
  let known = keyNames.get(key);
  if (!known) keyNames.set(key, (known = { name: secretName(key), secrets: secretsIn(key) }));
  return known;
}

/** Headers, parameters and variables are often rows of a name and a value. */
function nameOfRow({ key, name, variable, header }: JsonObject): SecretName | undefined {
  const written = asString(key) ?? asString(name) ?? asString(variable) ?? asString(header);
  // A row called "key" is most often a parameter of a query.
  if (written === "key") return { kind: "key", isPlain: false, takesHashes: true };
  return written === undefined ? undefined : aboutKey(written).name;
}

/** For `"api_key": {"value": "…"}`. */
function withOwnValue({ value }: JsonObject, key: string, name: SecretName, found: PrivateText[] = []): PrivateText[] {
  const own = typeof value === "string" ? privateText(value, [key, "value"], name) : undefined;
  const isSame = ({ path }: PrivateText): boolean => path.length === 2 && path[0] === key && path[1] === "value";
  if (own && found.length > 0 && isSame(found.at(-1)!)) found.pop();
  if (own) found.push(own);
  return found;
}

function visit(
  value: JsonValue | undefined,
  step: PathStep,
  name: SecretName | undefined,
  depth: number,
  found: PrivateText[] | undefined,
): PrivateText[] | undefined {
  if (typeof value === "string") {
    const isShared = !name && value.length > LONG_TEXT;
    const own = isShared && longTexts.has(value) ? longTexts.get(value) : privateText(value, NONE, name);
    if (isShared) longTexts.set(value, own);
    if (own) (found ??= []).push({ ...own, path: [step] });
  } else if (typeof value === "object" && value !== null) {
    for (const each of textsIn(value, depth)) (found ??= []).push({ ...each, path: [step, ...each.path] });
  }
  return found;
}

const MIN_PATH_LENGTH = "D:/a.b".length;

function privateText(text: string, path: JsonPath, name: SecretName | undefined): PrivateText | undefined {
  if (!name && text.length < MIN_PATH_LENGTH) return undefined;
  const named = name && namedSecret(name, text, "setting");
  const secrets = named ? withoutOverlaps([named, ...secretsIn(text)]) : secretsIn(text);
  const folders = text.includes("/") || text.includes(":\\") ? personalFoldersIn(text) : NONE;
  return secrets.length + folders.length > 0 ? { path, inKey: false, text, secrets, folders } : undefined;
}
