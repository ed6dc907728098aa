// The applications' own YAML libraries, as Debian packages them.
import { spawnSync } from "node:child_process";

const PYTHON = `
import json, math, sys, yaml
def key(name):
    return name if isinstance(name, str) else json.dumps(name, default=str).strip('"')
def plain(value):
    if isinstance(value, dict): return {key(name): plain(each) for name, each in value.items()}
    if isinstance(value, list): return [plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
def read(text):
    try: return {"value": plain(yaml.safe_load(text))}
    except Exception: return {"refused": True}
json.dump([read(text) for text in json.load(sys.stdin)], sys.stdout, default=str)`;

// These are the options with which Drupal reads.
const PHP = `
require "/usr/share/php/Symfony/Component/Yaml/autoload.php";
use Symfony\\Component\\Yaml\\Yaml;
echo json_encode(array_map(function ($text) {
  try { return ["value" => @Yaml::parse($text, Yaml::PARSE_EXCEPTION_ON_INVALID_TYPE | Yaml::PARSE_CUSTOM_TAGS)]; }
  catch (Throwable $error) { return ["refused" => true]; }
}, json_decode(stream_get_contents(STDIN))), JSON_PARTIAL_OUTPUT_ON_ERROR);`;

function judge(name, program, args) {
  const run = (texts) =>
    spawnSync(program, args, { input: JSON.stringify(texts), encoding: "utf8", maxBuffer: 2 ** 30 });
  const isAbsent = run([]).status !== 0;
  if (isAbsent && process.env.CI) throw new Error(`CI needs Debian's ${name}.`);
  if (isAbsent) console.warn(`NOT RUN: the tests that need Debian's ${name}.`);
  /** Gives `{ value }` or `{ refused: true }` for each text. */
  const read = (texts) => JSON.parse(run(texts).stdout);
  return { isAbsent, read };
}

/** Each value as Dify would export it. */
export function dumpInPython(values) {
  const script =
    "import json, sys, yaml; json.dump([yaml.dump(each, allow_unicode=True) for each in json.load(sys.stdin)], sys.stdout)";
  return JSON.parse(
    spawnSync("/usr/bin/python3", ["-c", script], { input: JSON.stringify(values), encoding: "utf8" }).stdout,
  );
}

export const JUDGES = {
  pyyaml: judge("python3-yaml", "/usr/bin/python3", ["-c", PYTHON]),
  symfony: judge("php-symfony-yaml", "/usr/bin/php", ["-r", PHP]),
};

/** A value as a judge hands it back. PHP has one kind of array for lists and maps. */
export function asJudged(value, reader) {
  const isList = (each) => each instanceof Object && Object.keys(each).every((key, index) => key === String(index));
  const asArray = (_, each) => (reader === "symfony" && isList(each) ? Object.values(each) : each);
  return JSON.parse(JSON.stringify(value ?? null, asArray));
}
