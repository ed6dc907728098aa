// Writes the built-in table of Flowise's components from a real server. Usage: node test/tables/flowise.mjs
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startFlowise, VERSION } from "../flowise/server.mjs";

export const TABLE = fileURLToPath(new URL("../../server/src/dialects/flowise/components.table.json", import.meta.url));

/** A longer default is somebody's prose. That there is one matters only in that the setting may be left out. */
const MAX_DEFAULT = 40;

function factsOf(param) {
  const { name, type, list, acceptVariable, freeSolo, show, hide, loadConfig, loadMethod, options, array } = param;
  const isLong = JSON.stringify(param.default ?? "").length > MAX_DEFAULT;
  return {
    ...{ name, type, optional: param.optional || isLong || undefined, default: isLong ? undefined : param.default },
    ...{ list, acceptVariable, freeSolo, show, hide, loadConfig, loadMethod },
    options: options?.map((option) => option.name),
    array: array?.map(factsOf),
  };
}

export function tableOf(dump) {
  const lines = dump
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, version, type, category, color, baseClasses, hideInput, hideOutput, credential, inputs, outputs }) =>
      JSON.stringify({
        ...{ name, version, type, category, color, baseClasses, hideInput, hideOutput },
        credential: credential && { ...factsOf(credential), credentialNames: credential.credentialNames },
        inputs: inputs?.map(factsOf),
        outputs: outputs?.map(({ name, baseClasses, isAnchor, hidden }) => ({ name, baseClasses, isAnchor, hidden })),
      }),
    );
  return `{"version":"${VERSION}","components":[\n${lines.join(",\n")}\n]}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { call, stop } = await startFlowise();
  writeFileSync(TABLE, tableOf(await call("/nodes")));
  await stop();
}
