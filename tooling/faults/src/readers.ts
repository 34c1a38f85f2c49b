import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Model, Sighting } from "./model.js";

const MODES = ["read-write", "read-only", "api"];

/** Processes that read the store while the run goes on. One races the daemon to save results, and one asks the daemon. */
export class Readers {
  readonly #children: ChildProcess[];

  constructor(
    private readonly home: string,
    private readonly model: Model,
  ) {
    this.#children = MODES.map((_, index) => this.#start(index));
  }

  /** Resolves once each has made a listing. */
  async ready(): Promise<void> {
    await Promise.all(this.#children.map((child) => Promise.race([once(child, "message"), once(child, "exit")])));
  }

  /** Kills one, wherever it is in its work, and starts another. */
  replace(turn: number): void {
    const index = turn % MODES.length;
    this.model.count("kill a reader");
    this.#children[index]?.kill("SIGKILL");
    this.#children[index] = this.#start(index);
  }

  async close(): Promise<void> {
    await Promise.all(this.#children.map((child) => child.kill("SIGKILL") && once(child, "exit")));
  }

  #start(index: number): ChildProcess {
    return fork(new URL("reader.js", import.meta.url), [this.home, MODES[index] ?? ""])
      .on("message", (sighting: Sighting) => this.model.judgeListing(sighting))
      .on("exit", (code, signal) => {
        if (signal !== "SIGKILL") this.model.failures.push(`A reader ended with ${signal ?? code}.`);
      });
  }
}
