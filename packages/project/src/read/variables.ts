import { existsSync, lstatSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Budget } from "./budget.js";
import { readEnvFile } from "./env-file.js";
import { expander, type Lookup } from "./expand.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A `.env` folder is a Python virtual environment. A broken link counts, so that reading it reports it. */
export function defaultEnvFiles(folder: string): string[] {
  const path = join(folder, ".env");
  if (!existsSync(path)) return lstatSync(path, { throwIfNoEntry: false }) ? [path] : [];
  return statSync(path).isDirectory() ? [] : [path];
}

/** The variables that a project sets, in layers. A value can refer to those before it, and to the caller's. */
export class Variables {
  readonly #values: Map<string, string>;

  constructor(
    readonly caller: Environment,
    private readonly budget: Budget,
    base?: Variables,
  ) {
    this.#values = new Map(base ? base.#values : []);
  }

  readonly lookup: Lookup = (name) =>
    this.#values.get(name) ?? (Object.hasOwn(this.caller, name) ? this.caller[name] : undefined);

  addFile(path: string): void {
    for (const [name, value] of readEnvFile(path, this.lookup, this.budget)) this.#values.set(name, value);
  }

  add(name: string, text: string, refuse: (problem: string) => Error): void {
    const value = expander(this.lookup, refuse)(text);
    this.budget.read(value);
    this.#values.set(name, value);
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
