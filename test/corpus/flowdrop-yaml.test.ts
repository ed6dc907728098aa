import { existsSync, readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { check, convert, diff } from "../../server/src";
import { siblingsIn } from "../../server/src/host/siblings";
import { parseYaml } from "../../server/src/syntax";
import { corpusPath, hasCorpus, readCorpus } from "../support/corpus";
import { deleteCloneAndPromote, renameEachAndBack, Tally } from "../support/edit-checks";
import { asJudged, JUDGES } from "../support/yaml-judges";
import { YAML_LAYOUTS } from "../support/yaml-layouts";

const PREFIX = "flowdrop_workflow.flowdrop_workflow.";
const ALL = (hasCorpus ? readdirSync(corpusPath("flowdrop-yaml"), { recursive: true }) : [])
  .filter((name) => name.endsWith(".yml"))
  .map((name) => `flowdrop-yaml/${name}`)
  .sort();
const WORKFLOWS = ALL.filter((name) => basename(name).startsWith(PREFIX));
const twinOf = (name) => name.replace("-yaml", "").replace(PREFIX, "").replace(/yml$/, "json");
const TWINS = WORKFLOWS.filter((name) => existsSync(corpusPath(twinOf(name))));
const WEATHER = `flowdrop-yaml/stored-2x/${PREFIX}aincient_weather.yml`;
/** Both forms, with triggers, workflow ports, block scalars and apostrophes among them. */
const SAMPLE = WORKFLOWS.filter((name) =>
  /\.(?:scheduled_validator|reason|\w+_typography|flowdrop_chat_processor)\./.test(name),
);

const folders = new Map();
function optionsFor(name) {
  const folder = dirname(corpusPath(name));
  if (!folders.has(folder))
    folders.set(
      folder,
      siblingsIn(folder, (path) => path),
    );
  return { fileName: corpusPath(name), siblings: folders.get(folder) };
}

const findingsIn = (text, options) =>
  check(text, options).findings.map(({ rule, severity, pointer, message }) => ({ rule, severity, pointer, message }));

describe.skipIf(!hasCorpus)("FlowDrop's Drupal configuration", () => {
  it("is a workflow only where the file's name says so, whether or not that name is known", () => {
    expect(ALL.filter((name) => check(readCorpus(name), optionsFor(name)).dialect === "flowdrop")).toEqual(WORKFLOWS);
    expect(ALL.filter((name) => check(readCorpus(name)).dialect === "flowdrop")).toEqual(WORKFLOWS);
  });

  it.each(WORKFLOWS.filter((name) => name !== WEATHER))(
    "%s has no error, and no warning but of frontend fields",
    (name) => {
      const serious = findingsIn(readCorpus(name), optionsFor(name)).filter(({ severity }) =>
        /error|warning/.test(severity),
      );
      expect(serious.filter(({ rule }) => rule !== "frontend-field")).toEqual([]);
    },
  );

  it("shows three dead edges in the weather workflow", () => {
    const found = findingsIn(readCorpus(WEATHER), optionsFor(WEATHER)).filter(({ severity }) =>
      /error|warning/.test(severity),
    );
    expect(found.map(({ rule, message }) => `${rule} ${/put-(\w+)"/.exec(message)[1]}`).sort()).toEqual(
      ["gf", "gn", "url"].map((port) => `unknown-handle ${port}`),
    );
  });

  it.each(TWINS)("%s has the findings of its JSON twin, and no difference from it", (name) => {
    const [yaml, json] = [readCorpus(name), readCorpus(twinOf(name))];
    expect(findingsIn(yaml)).toEqual(findingsIn(json));
    expect(diff(json, yaml).different).toBe(false);
  });

  it.each(SAMPLE)("%s reads the same in other layouts", (name) => {
    const [text, options] = [readCorpus(name), optionsFor(name)];
    const { value } = parseYaml(text, "symfony");
    for (const other of [
      text.replaceAll("\n", "\r\n"),
      ...Object.values(YAML_LAYOUTS).map((layout) => layout(value)),
    ]) {
      expect(parseYaml(other, "symfony").value).toEqual(value);
      expect(findingsIn(other, options)).toEqual(findingsIn(text, options));
    }
  });

  it.each(process.env.FLOWSIFT_FUZZ_ALL ? WORKFLOWS : SAMPLE)(
    "%s is renamed and back to its own bytes, and edited without an error",
    async (name) => {
      const tally = new Tally();
      await renameEachAndBack(readCorpus(name), optionsFor(name), tally);
      await deleteCloneAndPromote(readCorpus(name), optionsFor(name), tally);
      expect(tally.refused).toEqual({});
    },
  );

  it.skipIf(JUDGES.symfony.isAbsent)("is read by Symfony as it is here, before and after conversion", () => {
    const converted = WORKFLOWS.map((name) => convert(readCorpus(name), { ...optionsFor(name), unsafe: true }).text);
    const texts = [...new Set([...ALL.map(readCorpus), ...converted])];
    const own = texts.map((text) => ({ value: asJudged(parseYaml(text, "symfony").value, "symfony") }));
    expect(JUDGES.symfony.read(texts)).toEqual(own);
  });

  it.each(TWINS.filter((name) => name.includes("full-1x")))("%s converts as its twin does", (name) => {
    const [yaml, json] = [name, twinOf(name)].map((each) => convert(readCorpus(each), { unsafe: true }).text);
    expect(parseYaml(yaml, "symfony").value).toEqual(JSON.parse(json));
  });
});
