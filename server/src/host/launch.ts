#!/usr/bin/env node
// What dist/cli.js and dist/server.js are: each runs its bundle from the bytecode that the build saved beside it.
// Compiling the bundle takes longer than checking most files. Any other Node than the build's does so all the same.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Script } from "node:vm";

// An editor is waiting, so it is not kept waiting for the command line's bundle as well.
const isServing = process.argv.slice(2).join(" ") === "lsp --stdio";
const stem = join(__dirname, isServing ? "server" : basename(__filename, ".js"));
const source = `${stem}.bundle.js`;
const bytecode = `${stem}.${process.version}-${process.platform}-${process.arch}.bytecode`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
// The build leaves only ASCII in the source.
const script = new Script(readFileSync(source, "latin1"), { filename: source, cachedData });
(script.runInThisContext() as (...args: unknown[]) => void)(require, module, source);
