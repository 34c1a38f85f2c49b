import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NOBODY, NOMAD_ENV, nomadSettings } from "@lifesign/testkit/nomad";

const USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** A normal Nomad agent, which keeps its state across a restart. It calls nothing outside the cluster. */
export class Agent {
  readonly data: string;
  #child: ChildProcess | undefined;

  constructor(
    private readonly folder: string,
    readonly name: string,
    port: number,
    settings: object,
  ) {
    this.data = join(folder, name);
    const ports = { http: port, rpc: port + 1, serf: port + 2 };
    writeFileSync(`${this.data}.json`, nomadSettings({ name, data_dir: this.data, ports, ...settings }));
  }

  start(): void {
    const log = openSync(`${this.data}.log`, "a");
    this.#child = spawn(join(this.folder, "nomad"), ["agent", "-config", `${this.data}.json`], {
      ...USER,
      cwd: this.folder,
      env: { ...NOMAD_ENV, PATH: "/usr/bin:/bin", HOME: this.folder },
      stdio: ["ignore", log, log],
    });
    closeSync(log);
  }

  freeze(): void {
    this.#child?.kill("SIGSTOP");
  }

  thaw(): void {
    this.#child?.kill("SIGCONT");
  }

  /** Its tasks go on running. */
  async kill(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  /** Undoes a freeze or a kill. */
  mend(): void {
    if (this.#child) this.thaw();
    else this.start();
  }
}
