import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Root runs Nomad as nobody. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};

const LOOPBACK = "127.0.0.1";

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
    const common = {
      name,
      data_dir: this.data,
      bind_addr: LOOPBACK,
      advertise: { http: LOOPBACK, rpc: LOOPBACK, serf: LOOPBACK },
      ports: { http: port, rpc: port + 1, serf: port + 2 },
      disable_update_check: true,
      consul: { auto_advertise: false, server_auto_join: false, client_auto_join: false },
    };
    writeFileSync(`${this.data}.json`, JSON.stringify({ ...common, ...settings }));
  }

  start(): void {
    const log = openSync(`${this.data}.log`, "a");
    this.#child = spawn(join(this.folder, "nomad"), ["agent", "-config", `${this.data}.json`], {
      ...USER,
      cwd: this.folder,
      env: { PATH: "/usr/bin:/bin", HOME: this.folder },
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
