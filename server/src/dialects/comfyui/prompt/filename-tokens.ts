/** Gives the text of a widget's value, from the name of its node and its own. */
export type WidgetLookup = (nodeName: string, widget: string) => string | undefined;

const DATE = "date:";

/** Fills in `%date:FORMAT%` and `%Name.widget%`. Any other token is the server's. */
export function replaceTokens(text: string, now: Date, lookUp: WidgetLookup): string {
  return text.replace(/%([^%]+)%/g, (token, body: string) => {
    if (body.startsWith(DATE)) return formatDate(body.slice(DATE.length), now);
    const parts = body.split(".");
    const value = parts.length === 2 ? lookUp(parts[0]!, parts[1]!) : undefined;
    return value?.replace(/[/?<>\\:*|"\p{Cc}]/gu, "_") ?? token;
  });
}

function formatDate(format: string, date: Date): string {
  const parts: Record<string, number> = {
    y: date.getFullYear(),
    M: date.getMonth() + 1,
    d: date.getDate(),
    h: date.getHours(),
    m: date.getMinutes(),
    s: date.getSeconds(),
  };
  return format.replace(/yyyy|yy|([Mdhms])\1?/g, (field) => {
    const digits = String(parts[field[0]!]);
    return field === "yy" ? digits.slice(-2) : digits.padStart(field.length, "0");
  });
}
