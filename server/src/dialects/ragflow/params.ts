// How the editor turns a node's `form` into a component's `params`. Most settings are copied as they are.
import { asArray, asObject, childOf, isEmpty, isObject, type JsonObject, type JsonValue } from "../../syntax/value";
import type { Settings } from "./model";

/** A setting that the two copies spell differently. */
export interface Spelling {
  toParam(value: JsonValue, form: JsonObject): JsonValue;
  toForm(value: JsonValue): JsonValue;
}

/** Forms cannot hold a list of plain values, so they wrap each in an object. */
export function wrappedIn(key: string): Spelling {
  return {
    toParam: (list) =>
      asArray(list)
        .map((item) => (isObject(item) ? (item[key] ?? null) : item))
        .filter((item) => !isEmpty(item)),
    toForm: (list) => asArray(list).map((item) => ({ [key]: item })),
  };
}

const VALUES = wrappedIn("value");

const PERCENTAGE: Spelling = {
  toParam: (value) => Number(value) / 100 || 0,
  toForm: (value) => Number((Number(value) * 100).toPrecision(12)) || 0,
};

const CHILD_DELIMITERS: Spelling = {
  ...VALUES,
  toParam: (list, form) => (form.enable_children === false ? [] : VALUES.toParam(list, form)),
};

const SOLE_PROMPT: Spelling = {
  toParam: (content) => (typeof content === "string" ? [{ content, role: "user" }] : content),
  toForm: (prompts) => asObject(asArray(prompts)[0]).content ?? prompts,
};

const CHUNKER = { delimiters: VALUES, children_delimiters: CHILD_DELIMITERS, overlapped_percent: PERCENTAGE };

const SPELLINGS = new Map<string, Record<string, Spelling>>([
  ["TokenChunker", CHUNKER],
  ["GeneralChunker", CHUNKER],
  ["Extractor", { prompts: SOLE_PROMPT }],
  ["DataOperations", { query: wrappedIn("input"), select_keys: wrappedIn("name"), remove_keys: wrappedIn("name") }],
]);

export function spellingOf(operator: string, name: string): Spelling | undefined {
  const spellings = SPELLINGS.get(operator);
  return spellings && Object.hasOwn(spellings, name) ? spellings[name] : undefined;
}

const MODEL_SWITCHES = new Map([
  ["temperature", "temperatureEnabled"],
  ["top_p", "topPEnabled"],
  ["presence_penalty", "presencePenaltyEnabled"],
  ["frequency_penalty", "frequencyPenaltyEnabled"],
  ["max_tokens", "maxTokensEnabled"],
]);

/** Whether a setting stays on the canvas. */
export function isLeftOut({ operator, values }: Settings, name: string): boolean {
  if (operator !== "Categorize") return false;
  const flag = MODEL_SWITCHES.get(name);
  return flag ? values[flag] === false : name === "items" || name === "parameter" || name.endsWith("Enabled");
}

/** The `params` for a form, short of what comes from the edges. */
export function paramsOf(form: Settings): JsonObject {
  const { operator, values } = form;
  const kept = Object.entries(values).filter(([name]) => !isLeftOut(form, name));
  const params = Object.fromEntries(
    kept.map(([name, value = null]) => [name, spellingOf(operator, name)?.toParam(value, values) ?? value]),
  );
  return { ...params, ...REWRITES.get(operator)?.(values) };
}

export function formOf({ operator, values }: Settings): JsonObject {
  return Object.fromEntries(
    Object.entries(values).map(([name, value = null]) => [name, spellingOf(operator, name)?.toForm(value) ?? value]),
  );
}

/** Settings that the editor computes from several others, in a way that cannot be undone. */
const REWRITES = new Map<string, (form: JsonObject) => JsonObject>([
  ["Begin", webhookParams],
  ["ManualChunker", titleChunkerParams],
  ["Parser", parserParams],
  ["TitleChunker", titleChunkerParams],
  ["TokenChunker", tokenChunkerParams],
]);

export function computedParamsOf({ operator, values }: Settings): JsonObject {
  return REWRITES.get(operator)?.(values) ?? {};
}

function webhookParams(form: JsonObject): JsonObject {
  if (form.mode !== "Webhook") return {};
  const unwrap = (owner: JsonObject, key: string): JsonObject => ({
    ...owner,
    [key]: VALUES.toParam(owner[key] ?? [], form),
  });
  const security = unwrap(asObject(form.security), "ip_whitelist");
  if (isObject(security.jwt)) security.jwt = unwrap(security.jwt, "required_claims");
  const parts = Object.entries(asObject(form.schema)).map(([part, fields]) => [part, schemaOf(fields ?? [])] as const);
  return { security, schema: Object.fromEntries(parts) };
}

function schemaOf(list: JsonValue): JsonValue {
  if (!Array.isArray(list)) return list;
  const fields = list.filter((field): field is JsonObject & { key: string } => typeof asObject(field).key === "string");
  return {
    type: "object",
    required: fields.filter(({ required }) => required).map(({ key }) => key),
    properties: Object.fromEntries(fields.map(({ key, type }) => [key, { type }])),
  };
}

const FILE_SUFFIXES: JsonObject = {
  pdf: ["pdf"],
  spreadsheet: ["xls", "xlsx", "csv"],
  image: ["jpg", "jpeg", "png", "gif"],
  email: ["eml", "msg"],
  markdown: ["md", "markdown", "mdx"],
  "text&markdown": ["md", "markdown", "mdx", "txt"],
  "text&code": ["txt", "py", "js", "java", "c", "cpp", "h", "php", "go", "ts", "sh", "cs", "kt", "sql"],
  html: ["htm", "html"],
  word: ["doc", "docx"],
  slides: ["pptx", "ppt"],
  video: ["mp4", "avi", "mkv"],
  audio: ["da", "wave", "wav", "mp3", "aac", "flac", "ogg", "aiff", "au", "midi", "wma", "ape"],
};

/** The layout that the Python backend reads. */
function parserParams({ setups }: JsonObject): JsonObject {
  if (!Array.isArray(setups)) return {};
  const entries = setups.filter(isObject).flatMap(({ fileFormat, ...setup }) => {
    if (typeof fileFormat !== "string") return [];
    return [[fileFormat, { ...setup, suffix: childOf(FILE_SUFFIXES, fileFormat) ?? [fileFormat] }] as const];
  });
  return { setups: Object.fromEntries(entries) };
}

function titleChunkerParams(form: JsonObject): JsonObject {
  const byGroup = form.method === "group";
  const rules = (byGroup ? form.groupRules : form.hierarchyRules) ?? form.rules ?? form.levels;
  const depth = (byGroup ? form.hierarchyGroup : form.hierarchyHierarchy) ?? form.hierarchy;
  const patternsOf = (rule: JsonValue): JsonValue =>
    wrappedIn("expression").toParam(asObject(rule).levels ?? asObject(rule).expressions ?? rule, form);
  return { hierarchy: Number(depth) || 0, levels: asArray(rules).map(patternsOf) };
}

function tokenChunkerParams({ image_table_context_window: window }: JsonObject): JsonObject {
  const size = Number(window) || 0;
  return window === undefined ? {} : { table_context_size: size, image_context_size: size };
}
