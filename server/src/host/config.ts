import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Options } from "../dialects/options";
import { FlowsiftError } from "../json/error";
import { type ConfigFile, readConfigFile } from "./config-file";
import { ObjectInfoCache } from "./object-info";
import { type IgnoreRules, ignoreRules } from "./walk";

export const CONFIG_FILE_NAME = "flowsift.json";

/** `Options` as flags, settings and configuration give them. */
export interface HostOptions extends Omit<Options, "objectInfo"> {
  /** The path of the dump. */
  objectInfo?: string;
}

interface Loaded {
  options: HostOptions;
  excluded: IgnoreRules;
}

/** Finds the options for a file, for the editor and the command line alike. */
export class Configuration {
  private readonly byFolder = new Map<string, Loaded | FlowsiftError | undefined>();
  private readonly objectInfo = new ObjectInfoCache();

  /** With `explicitFile`, that one applies to every file, and no other is looked for. */
  constructor(private readonly explicitFile?: string) {}

  /** `overrides` win over `flowsift.json`, which wins over `defaults`. Throws if the configuration is at fault. */
  optionsFor(
    filePath: string,
    { defaults, overrides }: { defaults?: HostOptions; overrides?: HostOptions } = {},
  ): Options {
    const layers = [defaults, this.loadedFor(filePath)?.options, overrides];
    const given = layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, value]) => value !== undefined);
    const { objectInfo, ...options } = Object.fromEntries(given) as HostOptions;
    return {
      fileName: filePath,
      ...options,
      objectInfo: objectInfo ? this.objectInfo.loader(resolve(objectInfo)) : undefined,
    };
  }

  excludes(filePath: string): boolean {
    return this.loadedFor(filePath)?.excluded(resolve(filePath), false) === true;
  }

  /** Forgets what was read. A dump is read again only if it has changed. */
  invalidate(): void {
    this.byFolder.clear();
  }

  private loadedFor(filePath: string): Loaded | undefined {
    const found = this.lookUp(this.explicitFile === undefined ? dirname(resolve(filePath)) : "");
    if (found instanceof FlowsiftError) throw found;
    return found;
  }

  private lookUp(folder: string): Loaded | FlowsiftError | undefined {
    if (!this.byFolder.has(folder)) {
      const path = this.explicitFile ?? join(folder, CONFIG_FILE_NAME);
      const isHere = this.explicitFile !== undefined || existsSync(path);
      const above = dirname(folder);
      this.byFolder.set(folder, isHere ? load(path) : above === folder ? undefined : this.lookUp(above));
    }
    return this.byFolder.get(folder);
  }
}

function load(path: string): Loaded | FlowsiftError {
  let file: ConfigFile;
  try {
    file = readConfigFile(path);
  } catch (error) {
    if (!(error instanceof FlowsiftError)) throw error;
    return new FlowsiftError("configuration", `${path}: ${error.message}`);
  }
  const folder = dirname(resolve(path));
  const { rules, weatherEdition, dropUnknown, deletedPorts, nodeTypes, objectInfo, exclude = [] } = file;
  return {
    options: {
      rules,
      weatherEdition,
      dropUnknown,
      deletedPorts,
      nodeTypes,
      objectInfo: objectInfo && resolve(folder, objectInfo),
    },
    excluded: ignoreRules(folder, exclude),
  };
}
