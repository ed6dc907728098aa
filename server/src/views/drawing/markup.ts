type Attributes = Record<string, string | number | undefined>;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** Characters that XML cannot hold at all, even as references, become the replacement character. */
function escapeXml(text: string): string {
  return text.replace(/[&<>"'\p{Cs}\uFFFE\uFFFF]|(?!\n)\p{Cc}/gu, (character) => ENTITIES[character] ?? "\uFFFD");
}

/** `children` is markup. Text goes through `textElement`. */
export function element(name: string, attributes: Attributes, children = ""): string {
  let tag = `<${name}`;
  for (const key in attributes) {
    const value = attributes[key];
    if (value !== undefined) tag += ` ${key}="${typeof value === "string" ? escapeXml(value) : value}"`;
  }
  return children === "" ? `${tag}/>` : `${tag}>${children}</${name}>`;
}

export function textElement(name: string, attributes: Attributes, text: string): string {
  return text === "" ? "" : element(name, attributes, escapeXml(text));
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
