// The braces in a prompt, as Python's `str.format` and Langflow's double-bracket mode read them.

export interface Braces {
  /** They cover the braces themselves. */
  start: number;
  end: number;
  /** Set when they hold a variable, or something that the editor would take for one. */
  name?: { text: string; start: number };
  /** Set when no field could make them work: what is wrong, as a sentence. */
  fault?: string;
}

/** The editor makes no field of these names, and the component takes the first two for itself. */
const RESERVED = new Set([
  ...["code", "template"],
  ...["input_variables", "output_parser", "partial_variables", "template_format", "validate_template"],
]);

/** The editor allows quotation marks and line breaks too, but those are JSON or prose and never meant as a name. */
const NAME = /^(?!\d)[^\s,.:;!?/\\()[\]{}"']{1,200}$/;

export function isVariableName(name: string): boolean {
  return NAME.test(name) && !RESERVED.has(name);
}

/** `{name}` is a variable, and doubled braces are literal ones. */
export function singleBracesIn(text: string): Braces[] {
  const found: Braces[] = [];
  const brace = /[{}]/g;
  for (let match = brace.exec(text); match; match = brace.exec(text)) {
    const start = match.index;
    if (text[start + 1] === match[0]) {
      brace.lastIndex++;
      continue;
    }
    if (match[0] === "}") {
      found.push({ start, end: start + 1, fault: 'This "}" closes nothing.' });
      continue;
    }
    for (let depth = 1; depth > 0; depth += match[0] === "{" ? 1 : -1) {
      match = brace.exec(text);
      if (!match) return [...found, { start, end: start + 1, fault: 'This "{" is never closed.' }];
    }
    const inside = text.slice(start + 1, match.index);
    // A conversion or a format may follow the name, as in `{name!r}` and `{name:>10}`.
    const name = /^([^!:]*)(?:![rsa])?(?::(?:[^{}]?[<^>])?\d*(?:\.\d+)?s?)?$/.exec(inside)?.[1];
    found.push(variable(start, match.index + 1, name, start + 1));
  }
  return found;
}

/** `{{name}}` is a variable, and single braces are literal ones. */
export function doubleBracesIn(text: string): Braces[] {
  const found: Braces[] = [];
  for (let start = text.indexOf("{{"); start >= 0; start = text.indexOf("{{", found.at(-1)!.end)) {
    const close = text.indexOf("}}", start + 2);
    if (close < 0) break;
    const [name, end] = [text.slice(start + 2, close), close + 2];
    found.push(
      /^[A-Za-z_]\w*$/.test(name)
        ? variable(start, end, name, start + 2)
        : { start, end, fault: "Double braces may hold only a plain name, with no spaces." },
    );
  }
  return found;
}

function variable(start: number, end: number, text: string | undefined, nameStart: number): Braces {
  const unnamed = "Langflow reads these braces as a variable, but they hold no name that one can have.";
  if (text === undefined) return { start, end, fault: unnamed };
  if (RESERVED.has(text)) return { start, end, fault: `A variable cannot be called "${text}".` };
  return { start, end, name: { text, start: nameStart }, fault: NAME.test(text) ? undefined : unnamed };
}
