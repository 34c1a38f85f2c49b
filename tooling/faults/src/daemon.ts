import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Model } from "./model.js";

const PROGRAM = join(
  dirname(createRequire(import.meta.url).resolve("@lifesign/daemon/package.json")),
  "dist",
  "daemon.js",
);

/** The real daemon, which starts the run's queued, scheduled and restarted jobs, and is killed again and again. */
export class Daemon {
  #child: Promise<ChildProcess>;

  constructor(
    private readonly home: string,
    private readonly model: Model,
  ) {
    this.#child = Promise.resolve(this.#start());
  }

  /** Kills it, wherever it is in its work, and starts another. */
  replace(): void {
    this.model.count("kill the daemon");
    this.#child = this.close().then(() => this.#start());
  }

  async close(): Promise<void> {
    const child = await this.#child;
    if (child.kill("SIGKILL")) await once(child, "exit");
  }

  #start(): ChildProcess {
    const env = { ...process.env, LIFESIGN_HOME: this.home, LIFESIGN_FIND_AGENTS: "0" };
    return spawn(process.execPath, [PROGRAM], { env, stdio: "ignore" }).on("exit", (code, signal) => {
      if (signal !== "SIGKILL") this.model.failures.push(`The daemon ended with ${signal ?? code}.`);
    });
  }
}
