import { basename, dirname, join, resolve } from "node:path";
import type { Options, Siblings } from "../contract/options";
import { FlowsiftError } from "../syntax/error";
import type { JsonObject } from "../syntax/value";
import { Baseline } from "./baseline";
import { CatalogueCache } from "./catalogues";
import { type ConfigFile, type ConfigOptions, readConfigFile } from "./config-file";
import { stampOf } from "./files";
import { siblingsIn } from "./siblings";
import { ignoreRules } from "./walk";

export const CONFIG_FILE_NAME = "flowsift.json";

/** `Options` as flags, settings and configuration give them. */
export interface HostOptions extends Omit<Options, "objectInfo" | "catalogues" | "baseline" | "siblings"> {
  // The paths of the files that `Options` holds the content of.
  catalogue?: readonly string[];
  objectInfo?: string;
  baseline?: string;
}

/** `flags` win over `flowsift.json`, which wins over `defaults`. */
export interface OptionSources {
  defaults?: HostOptions;
  flags?: HostOptions;
}

type Matcher = (absolutePath: string) => boolean;

interface Loaded {
  excludes: Matcher;
  /** Weakest first. */
  layers: { appliesTo: Matcher; options: HostOptions }[];
}

/** Finds the options for a file, for the editor and the command line alike. */
export class Configuration {
  private readonly nearestByFolder = new Map<string, string | undefined>();
  private readonly loaded = new Map<string, Loaded | FlowsiftError>();
  private readonly stamps = new Map<string, string | undefined>();
  private readonly baselines = new Map<string, Baseline>();
  private readonly siblings = new Map<string, Siblings>();
  private readonly catalogues = new CatalogueCache();

  /** With `explicitFile`, that one applies to every file, and no other is looked for. */
  constructor(private readonly explicitFile?: string) {}

  /** Throws if the configuration is at fault. */
  optionsFor(filePath: string, sources: OptionSources = {}): Options {
    const { objectInfo, catalogue, baseline, ...options } = this.hostOptionsFor(filePath, sources);
    return {
      fileName: filePath,
      ...options,
      siblings: this.siblingsOf(filePath),
      catalogues: catalogue?.map((path) => this.catalogues.loader(this.watched(path))),
      objectInfo: objectInfo
        ? (this.catalogues.loader(this.watched(objectInfo), "comfyui") as () => JsonObject)
        : undefined,
      baseline: baseline ? () => this.baselineAt(baseline).entriesFor(filePath) : undefined,
    };
  }

  baselineFor(filePath: string, sources: OptionSources): Baseline | undefined {
    const { baseline } = this.hostOptionsFor(filePath, sources);
    return baseline ? this.baselineAt(baseline) : undefined;
  }

  excludes(filePath: string): boolean {
    return this.loadedFor(filePath)?.excludes(resolve(filePath)) === true;
  }

  /** The path of the configuration that applies to a file. */
  pathFor(filePath: string): string | undefined {
    return this.explicitFile ?? this.nearest(dirname(resolve(filePath)));
  }

  /** Whether a configuration, a file that one names or a sibling that was read has appeared, gone or changed since it was looked for. */
  isStale(): boolean {
    return [...this.stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  }

  /** Forgets what was read. A dump is read again only if it has changed. */
  invalidate(): void {
    this.nearestByFolder.clear();
    this.loaded.clear();
    this.stamps.clear();
    this.baselines.clear();
    this.siblings.clear();
  }

  private hostOptionsFor(filePath: string, { defaults = {}, flags = {} }: OptionSources): HostOptions {
    // A pattern such as "*.json" is not meant for the configuration itself.
    const layers = basename(filePath) === CONFIG_FILE_NAME ? [] : (this.loadedFor(filePath)?.layers ?? []);
    const configured = layers.filter(({ appliesTo }) => appliesTo(resolve(filePath))).map(({ options }) => options);
    return [defaults, ...configured, flags].reduce(merge, {});
  }

  private baselineAt(written: string): Baseline {
    const path = this.watched(written);
    if (!this.baselines.has(path)) this.baselines.set(path, new Baseline(path));
    return this.baselines.get(path)!;
  }

  private siblingsOf(filePath: string): Siblings {
    const folder = dirname(resolve(filePath));
    if (!this.siblings.has(folder))
      this.siblings.set(
        folder,
        siblingsIn(folder, (path) => this.watched(path)),
      );
    return this.siblings.get(folder)!;
  }

  private watched(path: string): string {
    const absolute = resolve(path);
    if (!this.stamps.has(absolute)) this.stamps.set(absolute, stampOf(absolute));
    return absolute;
  }

  private loadedFor(filePath: string): Loaded | undefined {
    const path = this.pathFor(filePath);
    if (path === undefined) return undefined;
    const loaded = this.loaded.get(path) ?? load(path);
    this.loaded.set(path, loaded);
    if (loaded instanceof FlowsiftError) throw loaded;
    return loaded;
  }

  private nearest(folder: string): string | undefined {
    if (!this.nearestByFolder.has(folder)) {
      const [path, above] = [join(folder, CONFIG_FILE_NAME), dirname(folder)];
      const stamp = stampOf(path);
      this.stamps.set(path, stamp);
      this.nearestByFolder.set(folder, stamp !== undefined ? path : above === folder ? undefined : this.nearest(above));
    }
    return this.nearestByFolder.get(folder);
  }
}

/** Rules, node types, catalogues and suppressions add up. Any other option is replaced. */
function merge(weaker: HostOptions, stronger: HostOptions): HostOptions {
  const { rules, nodeTypes, catalogue, suppress } = stronger;
  return {
    ...weaker,
    ...Object.fromEntries(Object.entries(stronger).filter(([, value]) => value !== undefined)),
    ...(rules && { rules: { ...weaker.rules, ...rules } }),
    ...(nodeTypes && { nodeTypes: { ...weaker.nodeTypes, ...nodeTypes } }),
    ...(catalogue && { catalogue: [...(weaker.catalogue ?? []), ...catalogue] }),
    ...(suppress && { suppress: [...(weaker.suppress ?? []), ...suppress] }),
  };
}

function load(path: string): Loaded | FlowsiftError {
  let file: ConfigFile;
  try {
    file = readConfigFile(path);
  } catch (error) {
    if (error instanceof FlowsiftError) return error;
    throw error;
  }
  const folder = dirname(resolve(path));
  const matcher = (patterns: readonly string[] | undefined): Matcher => {
    if (!patterns) return () => true;
    // People write "./flows", which in git matches nothing.
    const anchored = patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/"));
    const rules = ignoreRules(folder, anchored);
    return (filePath) => rules(filePath, false) === true;
  };
  const { exclude = [], overrides = [], suppress = [], ...general } = file;
  const parts: (ConfigOptions & Pick<Options, "suppress"> & { files?: string[] })[] = [
    general,
    ...overrides,
    ...suppress.map(({ files, rule, node }) => ({ files, suppress: [{ rule, node }] })),
  ];
  const layers = parts.map(({ files, objectInfo, baseline, catalogue = [], ...options }) => ({
    appliesTo: matcher(files),
    options: {
      ...options,
      objectInfo: objectInfo && resolve(folder, objectInfo),
      baseline: baseline && resolve(folder, baseline),
      catalogue: [catalogue].flat().map((each) => resolve(folder, each)),
    },
  }));
  return { excludes: matcher(exclude), layers };
}
