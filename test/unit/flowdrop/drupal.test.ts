import { describe, expect, it } from "vitest";
import { apply, check, deleteNodes, merge, rename, requires, scrub } from "../../../server/src";
import { parseYaml } from "../../../server/src/syntax";
import { DIGEST, FILE_NAME, siblingsOf, SITE, TYPE } from "../../support/drupal";
import { findingsOf } from "../../support/harness";
import { accept } from "../../support/merging";

const beside = (files) => ({
  fileName: FILE_NAME,
  siblings: siblingsOf(files),
});
const PART = beside(SITE);
const WHOLE = beside({ ...SITE, "core.extension.yml": "module:\n  flowdrop: 0\n" });

const found = (text, options = PART) =>
  findingsOf(text, options).map(({ severity, rule, text }) => `${severity} ${rule} ${text}`);
const valueOf = (text) => parseYaml(text, "symfony").value;
const dependenciesOf = (text) => valueOf(text).dependencies.config.map((name) => name.slice(TYPE.length));

describe("recognition", () => {
  it("takes the workflow with or without its name", () => {
    expect([found(DIGEST), found(DIGEST, WHOLE), found(DIGEST, { fileName: "a.yaml" }), found(DIGEST, {})]).toEqual([
      [],
      [],
      [],
      [],
    ]);
  });

  it.each([
    ["compose.yml", "services:\n  web:\n    nodes: [\n"],
    ["ci.yaml", "on: push\njobs:\n\tbroken: {{ x }}\n"],
    [`${TYPE}fetch.yml`, SITE[`${TYPE}fetch.yml`]],
    [`sync/language/de/${FILE_NAME}`, "label: Zusammenfassung\n"],
  ])("passes over %s", (fileName, text) => {
    expect(check(text, { fileName })).toMatchObject({ dialect: undefined, findings: [] });
  });

  it("reports a syntax error, and then makes no edit", () => {
    const broken = DIGEST.replace("label: Digest", "label: {{ title }}");
    expect(check(broken, PART).findings).toMatchObject([{ rule: "syntax-error", range: { start: { line: 9 } } }]);
    expect(() => rename(broken, "log.1", "log.2", PART)).toThrow("syntax error at line 9");
  });
});

describe("the node types beside a workflow", () => {
  it.each([
    ["-output-body\n    target", "-output-bdy\n    target", "warning unknown-handle fetch.1-output-bdy"],
    ["level: info", "levl: info", "warning unknown-input levl"],
    ["        url: 'https://example.com'\n", "        maxRetries: 0\n", "warning missing-input fetch.1"],
    ["input_ports: {  }", "input_ports:\n  - { name: a, node_id: log.1, port: text }", "warning invalid-binding text"],
  ])("show %j changed to %j", (from, to, finding) => {
    const text = DIGEST.replace(from, to);
    expect([found(text), found(text, beside({}))]).toEqual([[finding], []]);
  });

  it.each([
    ["input_ports: {  }", "input_ports:\n  - { name: a, node_id: fetch.1, port: url }"],
    ["-output-body\n    target", "-output-tool\n    target"],
  ])("ask for no value that a caller gives: %j becomes %j", (from, to) => {
    expect(found(DIGEST.replace("url: 'https://example.com'", "maxRetries: 0").replace(from, to))).toEqual([]);
  });

  it("are all that a full export has, and some of what another folder has", () => {
    const using = (type) =>
      DIGEST.replace("node_type_id: log", `node_type_id: ${type}`).replace(`${TYPE}log`, TYPE + type);
    expect(found(using("mailer"))).toEqual([]);
    expect(check(using("fetcch"), PART).findings).toMatchObject([{ rule: "unknown-node-type", severity: "warning" }]);
    expect(found(using("mailer"), WHOLE)).toEqual([
      "error unknown-node-type mailer",
      `error missing-dependency ${TYPE}mailer`,
    ]);
  });

  it("say nothing where their own file is broken", () => {
    expect(found(DIGEST, beside({ ...SITE, "core.extension.yml": "", [`${TYPE}log.yml`]: "parameters: [" }))).toEqual(
      [],
    );
  });

  it("are enough to add a node and wire it, in Drupal's own layout", () => {
    const { text } = apply(
      DIGEST,
      [
        { op: "add", type: "archive" },
        { op: "connect", source: "fetch.1", target: "archive.1" },
      ],
      WHOLE,
    );
    expect(text).toContain(
      "  -\n    id: archive.1\n    position:\n      x: 900\n      'y': 0\n    data:\n      label: 'Archive it'\n",
    );
    expect([dependenciesOf(text), found(text, WHOLE)]).toEqual([["archive", "fetch", "log"], []]);
  });
});

it("an empty file begins as configuration that fits its name", () => {
  const { text } = apply("", [{ op: "add", type: "log" }], WHOLE);
  expect([valueOf(text).id, dependenciesOf(text), found(text, WHOLE)]).toEqual(["digest", ["log"], []]);
});

describe("dependencies", () => {
  it("are reported when one is missing or unused, with fixes that restore them", () => {
    const [missing, unused] = findingsOf(DIGEST.replace(`${TYPE}log`, `${TYPE}zip`), PART);
    expect([unused, missing]).toMatchObject(Array(2).fill({ rule: "stale-dependency", fixes: [{ safe: true }] }));
    expect(unused.fixes[0].result.dependencies.config).toEqual([`${TYPE}fetch`]);
    expect(missing.fixes[0].result.dependencies.config).toEqual(["fetch", "log", "zip"].map((id) => TYPE + id));
  });

  it("name a module that a full export lacks", () => {
    const text = DIGEST.replace("\nid: digest", "\n  module:\n    - flowdrop\n    - views\nid: digest");
    expect([found(text, WHOLE), found(text)]).toEqual([["error missing-dependency views"], []]);
  });

  it("follow deletions down to nothing, and additions from there", () => {
    expect(dependenciesOf(deleteNodes(DIGEST, ["log.1"], PART).text)).toEqual(["fetch"]);
    const { text } = deleteNodes(DIGEST, ["log.1", "fetch.1"], PART);
    expect(text).toContain("dependencies: {  }\nid: digest\nlabel: Digest\nnodes: {  }\nedges: {  }\n");
    expect(dependenciesOf(apply(text, [{ op: "add", type: "log" }], PART).text)).toEqual(["log"]);
  });
});

describe("a file's identity", () => {
  it("must fit its name, and be its own", () => {
    const copy = { ...beside({ [FILE_NAME]: DIGEST }), fileName: FILE_NAME.replace("digest", "copy") };
    expect(found(DIGEST, copy).map((each) => each.split(" ", 2).join(" "))).toEqual([
      "error misnamed-file",
      "error duplicate-uuid",
    ]);
    expect(found(DIGEST, { ...copy, fileName: "backup.yml" })).toEqual([]);
  });

  it("is lost behind a byte order mark", () => {
    expect(found(`\uFEFF${DIGEST}`)).toEqual(["warning byte-order-mark uuid"]);
  });
});

it("a rename or a deletion says when a trigger names the node", () => {
  const naming = (id) =>
    expect.stringContaining(`flowdrop_trigger.trigger_config.digest__fetch_1.yml starts the workflow at "${id}"`);
  expect(rename(DIGEST, "fetch.1", "17", PART).notes).toEqual([naming("fetch.1")]);
  expect(deleteNodes(DIGEST, ["fetch.1"], PART).notes).toContainEqual(naming("fetch.1"));
  expect(rename(DIGEST, "log.1", "log.2", PART).notes).toEqual([]);
});

describe("a merge", () => {
  const adding = (type) => apply(DIGEST, [{ op: "add", type }], PART).text;

  it("keeps what one side added to the lists that the other emptied, with its dependency", () => {
    const emptied = deleteNodes(DIGEST, ["log.1", "fetch.1"], PART).text;
    for (const sides of [
      [emptied, adding("log")],
      [adding("log"), emptied],
    ]) {
      const { text, conflicts } = merge(DIGEST, ...sides, PART);
      expect([conflicts, valueOf(text).nodes.map(({ id }) => id), dependenciesOf(text)]).toEqual([
        [],
        ["log.2"],
        ["log"],
      ]);
    }
  });

  it("copies a node with its comments, and marks a conflict so that either choice is that side's", () => {
    const ours = DIGEST.replace("level: info", "level: debug");
    const added = adding("archive").replace("label: 'Archive it'", "label: 'Archive it' # for a year");
    const { text, conflicts } = merge(DIGEST, ours, added.replace("level: info", "level: error"), PART);
    expect(conflicts).toHaveLength(1);
    expect(accept(text, "ours")).toBe(added.replace("level: info", "level: debug"));
    expect(accept(text, "theirs")).toBe(added.replace("level: info", "level: error"));
  });
});

describe("sharing", () => {
  it("lists types, modules and secrets, and says which a full export lacks", () => {
    const text = DIGEST.replace("https://example.com", "https://example.com/${{ secrets.FEED }}");
    const listed = requires(text, WHOLE).requirements.map(({ kind, name, installed }) => [kind, name, installed]);
    expect(listed).toEqual([
      ["package", "flowdrop", true],
      ["package", "flowdrop_http", false],
      ["node-type", "fetch", true],
      ["node-type", "log", true],
      ["credential", "FEED", undefined],
    ]);
  });

  it("finds a personal path whether or not its backslashes are escaped", () => {
    for (const written of ["C:\\Users\\maria\\feed.xml", '"C:\\\\Users\\\\maria\\\\feed.xml"']) {
      const { text } = scrub(DIGEST.replace("'https://example.com'", written), PART);
      expect(valueOf(text).nodes[0].data.config.url).toBe("feed.xml");
    }
  });

  it("scrubs run state and the author's account, and nothing else", () => {
    const used = DIGEST.replace("\nuid: 0", "\nuid: 42").replace(
      "      label: Log\n",
      "      label: Log\n      error: 'Timed out'\n",
    );
    expect(scrub(used, PART).text).toBe(DIGEST);
  });
});
