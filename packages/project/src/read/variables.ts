import { existsSync, lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import { variableOf } from "@lifesign/internal/variables";
import type { Budget } from "./budget.js";
import { parseEnvFile } from "./env-file.js";
import type { EnvTexts } from "./env-texts.js";
import { expander, type Lookup } from "./expand.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A `.env` folder is a Python virtual environment. A broken link counts, so that reading it reports it. */
export function defaultEnvFiles(folder: string): string[] {
  const path = join(folder, ".env");
  if (!existsSync(path)) return lstatSync(path, { throwIfNoEntry: false }) ? [path] : [];
  return statSync(path).isDirectory() ? [] : [path];
}

/** Where a project's variables come from, besides its own tables. */
export interface Sources {
  /** What references can use, but is not among the project's variables. */
  caller: Environment;
  /** These win over every file, also in references. */
  overrides: Readonly<Record<string, string>>;
  envTexts: EnvTexts;
}

/** The variables that a project sets, in layers. A value can refer to those before it, and to the caller's. */
export class Variables {
  readonly #values: Map<string, string>;
  readonly #pinned: Set<string>;

  constructor(
    private readonly sources: Sources,
    private readonly budget: Budget,
    base?: Variables,
  ) {
    this.#values = new Map(base ? base.#values : Object.entries(sources.overrides));
    this.#pinned = new Set(Object.keys(sources.overrides));
  }

  readonly lookup: Lookup = (name) => this.#values.get(name) ?? this.#ofCaller(name);

  #ofCaller(name: string): string | undefined {
    // An object also has members such as `constructor`.
    const value = variableOf(this.sources.caller, name);
    return typeof value === "string" ? value : undefined;
  }

  readonly set = (name: string, value: string): void => {
    if (!this.#pinned.has(name)) this.#values.set(name, value);
  };

  /** Sets a variable that the rest of this layer cannot change. */
  pin(name: string, value: string): void {
    this.#values.set(name, value);
    this.#pinned.add(name);
  }

  addFile(path: string): void {
    parseEnvFile({ path, content: this.sources.envTexts(path) }, this, this.budget);
  }

  add(name: string, text: string, refuse: (problem: string) => Error): void {
    if (this.#pinned.has(name)) return;
    const value = expander(this.lookup, refuse)(text);
    this.budget.read(value);
    this.set(name, value);
  }

  /** Refuses at once if this many services cannot each get these variables. */
  requireRoomFor(services: number): void {
    this.budget.foresee(this.#values.size * services);
  }

  /** The variables of one service. */
  toRecord(): Record<string, string> {
    this.budget.pass(this.#values);
    return Object.fromEntries(this.#values);
  }
}
