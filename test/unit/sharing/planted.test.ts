// Each kind of secret, drawn from a seed, in each format.
import { describe, expect, test } from "vitest";
import { check, diff, formatDiff, get, merge, outline, requires, scrub } from "../../../server/src";
import { diffTexts } from "../../../server/src/compare";
import { requireWorkflow } from "../../../server/src/dialects/open";
import { changeFile } from "../../../server/src/edits/print";
import { recordsOf } from "../../../server/src/graph/model";
import { hoverAt } from "../../../server/src/ide/hover";
import { outlineOf } from "../../../server/src/ide/structure";
import { replace, set } from "../../../server/src/syntax/changes";
import { makeRandom, randomText } from "../../../server/src/util/random";
import { runCli, tempFolder } from "../../support/cli";
import { errorsOf } from "../../support/harness";
import { SAMPLES } from "../../support/samples";

const random = makeRandom(20261231);
const ALPHABET = "ABCDEFGHJKLMNPQRSTUVWYZabcdefghijkmnopqrstuvwyz0123456789";
const draw = () => randomText(random, ALPHABET, 40);

const KINDS = {
  "an object of headers": (key) => ({ Accept: "text/plain", Authorization: `Bearer ${key}` }),
  "a row with a key": (key) => [{ key: "X-API-Key", value: key }],
  "a row with a name": (key) => [{ value: `Token ${key}`, name: "Authorization" }],
  "JSON in a string": (key) => JSON.stringify({ headers: { "x-api-key": key } }),
  "a curl command": (key) => `curl -H 'X-Auth-Token: ${key}' https://api.example.com/v1`,
  "an MCP server's env": (key) => ({ command: "npx", env: { BRAVE_API_KEY: key } }),
  "a query": (key) => `https://api.example.com/v1?q=rain&key=${key}&units=si`,
  "a Slack webhook": (key) => `https://hooks.slack.com/services/T01234567/B01234567/${key}`,
  "a Discord webhook": (key) => `https://discord.com/api/webhooks/123456789012345678/${key}`,
  "a connection's password": (key) => `Server=db;User Id=sa;Password=${key};`,
  "an account key": (key) => `DefaultEndpointsProtocol=https;AccountName=box;AccountKey=${key}==`,
  "a password with @ in an address": (key) => `postgres://bob:p@${key}@db.example.com/shop`,
  "an assignment": (key) => `import os\nclient_secret = "${key}"\nprint(1)`,
  "a refresh token": (key) => ({ refresh_token: key }),
  "an AWS secret": (key) => `[default]\naws_secret_access_key = ${key}`,
  "an xAI key": (key) => `Use xai-${key} for this.`,
  "a Replicate token": (key) => `r8_${key}`,
  "a Perplexity key": (key) => `pplx-${key}`,
  "a SendGrid key": (key) => `SG.${key.slice(0, 22)}.${key}`,
  "a RAGFlow key": (key) => `ragflow-${key}`,
};

function targetIn(text) {
  const all = requireWorkflow(text).workflow.graphs[0].nodes.flatMap((node) =>
    node.settings
      .filter(({ name, value }) => value !== undefined && name !== "code")
      .map((setting) => ({ node, setting })),
  );
  const isText = ({ setting }) => typeof setting.value === "string" && !setting.spec?.options && !setting.opaque;
  return all.find(isText) ?? all[0];
}

function planted(text, value) {
  const changes = recordsOf(targetIn(text).setting).map((path) => replace(path, value));
  return changeFile(requireWorkflow(text), changes).text;
}

/** All that the library and the editor say of a text. */
function everythingSaid(before, text, other) {
  const file = requireWorkflow(text);
  const changes = [diff(before, text), diff(text, other)];
  const tokens = Array.from(text.matchAll(/[\w-]+/g), ({ index }) => index);
  return JSON.stringify([
    check(text),
    requires(text),
    ["text", "json", "mermaid", "svg"].map((format) => outline(text, { format })),
    changes.flatMap((each) => ["text", "json", "markdown"].map((format) => formatDiff(each, format))),
    formatDiff(diffTexts(before, text, []), "text"),
    merge(before, text, other).conflicts,
    get(text, targetIn(before).node.id),
    outlineOf(file),
    tokens.map((offset) => hoverAt(file, offset)?.markdown),
    { ...scrub(text), edits: undefined },
  ]);
}

/** A secret that is cut short gives itself away too. */
const startOf = (key) => key.slice(0, 8);

describe.each(Object.entries(SAMPLES))("%s", (_, sample) => {
  const cases = Object.entries(KINDS).map(([kind, make]) => ({ kind, make, key: draw(), otherKey: draw() }));

  test.each(cases)("$kind is flagged, never shown, and gone after scrub", ({ make, key, otherKey }) => {
    const text = planted(sample, make(key));
    expect(check(text).findings.map(({ rule }) => rule)).toContain("exposed-secret");
    const said = everythingSaid(sample, text, planted(sample, make(otherKey)));
    expect([key, otherKey].map(startOf).filter((start) => said.includes(start))).toEqual([]);
    const scrubbed = scrub(text).text;
    expect(errorsOf(text)).toEqual(expect.arrayContaining(errorsOf(scrubbed)));
    expect(scrub(scrubbed).removed).toEqual([]);
  });

  test("a key outside any node is found too", () => {
    const key = draw();
    const { text } = changeFile(requireWorkflow(sample), [set(["extra_data"], { client_secret: key })]);
    expect(check(text).findings.map(({ rule }) => rule)).toContain("exposed-secret");
    expect(everythingSaid(sample, text, sample)).not.toContain(startOf(key));
  });

  test("the command line prints none of them, whole or broken", async () => {
    const ending = requireWorkflow(sample).document.text.startsWith("{") ? "json" : "yml";
    const texts = cases.map(({ make, key }) => planted(sample, make(key)));
    const broken = texts.map((text) => text.replace("\n", "\n<<<<<<< HEAD\n"));
    const cwd = tempFolder(Object.fromEntries([...texts, ...broken].map((text, at) => [`${at}.${ending}`, text])));
    const runs = await Promise.all([runCli(["check"], { cwd }), runCli(["scrub", "--check"], { cwd })]);
    const said = JSON.stringify([runs, broken.map((text) => formatDiff(diffTexts(sample, text, []), "text"))]);
    expect(runs[0].stdout.match(/\[exposed-secret]/g).length).toBeGreaterThanOrEqual(cases.length);
    expect(cases.filter(({ key }) => said.includes(startOf(key))).map(({ kind }) => kind)).toEqual([]);
  });
});
