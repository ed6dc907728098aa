// Paths that tell of their author's machine: in a home folder, or on a drive.
import type { Span } from "../syntax/text-edits";

/** All of such a path but its last name, which is what taking this out leaves. */
export interface PersonalFolder extends Span {
  /** Where the path ends. */
  pathEnd: number;
  /** The last name is the user's own, so that nothing may be left. */
  isHome: boolean;
}

const START =
  /:(?<=(?:(?<![\w%$\\/:.-])|(?<=file:\/{3}))[A-Za-z]:)(?=[\\/])|\/(?<=(?:^|[\s"'`(=,;[>]|file:\/\/)\/)(?=(?:home|Users|root|Volumes|media|mnt\/[a-z])\/)/g;
/** A path that is a whole value, or is in quotes, may have spaces anywhere. Otherwise only the user's name may. */
const ENCLOSED = /[^\r\n"'`<>|*?]{1,1000}/y;
const OPEN =
  /(?:[A-Za-z]:[\\/]{1,2}Users[\\/]{1,2}[^\s\\/]{1,40}(?: [^\s\\/]{1,40}){1,2}(?=[\\/]))?[^\s"'`<>|*?,;()]{1,1000}/y;
const SYSTEM = /^[A-Za-z]:[\\/]+(?:Windows|Program Files|Program$|ProgramData|path[\\/]+to\b)/i;
const HOME = /^(?:[A-Za-z]:|\/mnt\/[a-z])?[\\/]+(?:Users|home)[\\/]+[^\\/]+[\\/]*$/i;
/** `/home/settings` and `/root/items/item` are more often a route and an XPath. */
const UNIX_PATH = /^\/(?:(?:home|Users|Volumes|mnt)\/[^/]+\/|(?:root|media\/[^/]+)\/.*\.\w)/;
/** In code, `"Q:\n…"` is a letter, a colon and a line break. */
const ESCAPE = /^.:\\(?:[nrt](?![a-z]{2,}\\)|[sdwb][*+?{\\(]|u[\da-f]{4})/;

export function personalFoldersIn(text: string): PersonalFolder[] {
  const found: PersonalFolder[] = [];
  START.lastIndex = 0;
  for (let match; (match = START.exec(text));) {
    const start = match.index - Number(match[0] === ":");
    const isWhole = start === 0 && /^[^\n]*(?:[\\/][^\s\\/]*|\.\w{1,12})$/.test(text.slice(0, 1000));
    const pattern = isWhole || /["'`]/.test(text[start - 1] ?? "") ? ENCLOSED : OPEN;
    pattern.lastIndex = start;
    const path = pattern.exec(text)![0];
    START.lastIndex = Math.max(start + path.length, match.index + 1);
    if (!isPersonal(path, isWhole)) continue;
    const isHome = HOME.test(path);
    const name = isHome ? "" : /[^\\/]+[\\/]*$/.exec(path.slice(-260))![0];
    const scheme = /file:\/{2,3}$/.exec(text.slice(Math.max(start - 8, 0), start))?.[0] ?? "";
    const pathEnd = start + path.length;
    found.push({ start: start - scheme.length, end: pathEnd - name.length, pathEnd, isHome });
  }
  return found;
}

function isPersonal(path: string, isWhole: boolean): boolean {
  // The home of Node's Docker images, in which n8n and Flowise run, is the same for everyone.
  if (path.startsWith("/home/node/")) return false;
  if (/^\S*(?:Users|home)[\\/]+(?:[{$%[]|your)/i.test(path)) return false;
  if (path.startsWith("/")) return UNIX_PATH.test(path);
  return (
    /^.:(?:\\{1,2}|\/)[^\\/\s][^\\/]*/.test(path) &&
    !SYSTEM.test(path) &&
    (isWhole || (!ESCAPE.test(path) && /[\\/.]/.test(path.slice(4))))
  );
}
