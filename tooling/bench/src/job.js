import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, openSync, readFileSync, watch, writeFileSync, writeSync } from "node:fs";
import { basename, join, resolve } from "node:path";

export const SLEEP = "exec sleep 3600";
/** Holds a job's script until `release` is called. */
export const GATE = 'read go < "$0.gate"';

/** A shell script that any tool can run. It leaves marks beside itself, the first of which is its PID. */
export class Job {
  file;
  #folder = mkdtempSync(resolve("job-"));
  #gate;

  constructor(script = SLEEP) {
    this.file = join(this.#folder, basename(this.#folder));
    writeFileSync(this.file, `#!/bin/sh\necho $$ >> "$0.pid"\n${script}\n`, { mode: 0o755 });
    if (!script.includes(GATE)) return;
    execFileSync("mkfifo", [`${this.file}.gate`]);
    // Opened for reading too, so that neither side blocks on opening it.
    this.#gate = openSync(`${this.file}.gate`, "r+");
  }

  release() {
    if (this.#gate !== undefined) writeSync(this.#gate, "\n");
  }

  /** The numbers that the script has written to `$0.NAME`. @param {string} name */
  marks(name) {
    const path = `${this.file}.${name}`;
    return existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1).map(Number) : [];
  }

  /** The first of them, as soon as the kernel tells of it. @type {(name: string) => Promise<number>} */
  mark(name) {
    return new Promise((resolve, reject) => {
      const look = () => {
        const [first] = this.marks(name);
        if (first === undefined) return;
        watcher.close();
        clearTimeout(timer);
        resolve(first);
      };
      const watcher = watch(this.#folder, look);
      const timer = setTimeout(() => reject(new Error(`waited a minute for the job's "${name}" mark`)), 60_000);
      look();
    });
  }
}
