import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { copyNomadTo, NOMAD_ENV } from "@lifesign/testkit/nomad";
import { afterAll, afterEach, beforeAll } from "vitest";
import { Agent } from "./agent.js";
import { eventually } from "./eventually.js";
import { User } from "./user.js";

const SERVER = { min_heartbeat_ttl: "5s", heartbeat_grace: "10s" };
const CLIENT = { servers: ["127.0.0.1:4647"], memory_total_mb: 16_000, gc_max_allocs: 500 };

/** A job whose exit Nomad did not see. */
export const LOST = { outcome: "lost", exitCode: null, signal: null };

const linesOf = (path: string) => (existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : []);

/** One server and its clients, for all the tests of a file. */
export class Cluster {
  readonly folder = mkdtempSync(join(tmpdir(), "lifesign-nomad-"));
  readonly server: Agent;
  readonly clients: Agent[];
  /** How an operator reaches it. */
  env: Record<string, string> = { NOMAD_ADDR: "http://127.0.0.1:4646" };

  /** `prepare` gives settings for every agent, and `bootstrap` runs once the server has started. */
  constructor({ clients = ["one", "two"], prepare, bootstrap }: ClusterOptions = {}) {
    if (!process.env.REAL_NOMAD_ISOLATED) throw new Error("Use `npm run test:nomad`, which cuts off the network.");
    chmodSync(this.folder, 0o777);
    copyNomadTo(this.folder);
    const settings = (role: string) => prepare?.(this, role);
    this.server = new Agent(this.folder, "server", 4646, { server: SERVER, ...settings("server") });
    this.clients = clients.map(
      (name, index) => new Agent(this.folder, name, 4656 + 10 * index, { client: CLIENT, ...settings("client") }),
    );
    const agents = [this.server, ...this.clients];
    beforeAll(async () => {
      this.server.start();
      await bootstrap?.(this);
      // A client that comes before the server has its keys waits long before it tries again.
      await eventually("the server's keys", () => this.#tryApi<{ keys?: [] }>("/.well-known/jwks.json")?.keys?.length);
      for (const client of this.clients) client.start();
      await this.ready();
    });
    afterEach(async () => {
      for (const agent of agents) agent.mend();
      await this.ready();
    });
    afterAll(async () => {
      await Promise.all(agents.map((agent) => agent.kill()));
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Nomad's own command, so that no test checks the product with the product. */
  nomad(...args: string[]): string {
    const env = { ...NOMAD_ENV, HOME: this.folder, ...this.env };
    return execFileSync(join(this.folder, "nomad"), args, {
      env,
      cwd: this.folder,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
    });
  }

  api<T>(path: string): T {
    return JSON.parse(this.nomad("operator", "api", "-X", "GET", path));
  }

  #tryApi<T>(path: string): T | undefined {
    try {
      return this.api(path);
    } catch (error) {
      if (error instanceof SyntaxError || (error as { status?: number }).status) return undefined;
      throw error;
    }
  }

  async ready(): Promise<void> {
    const nodes = () => this.#tryApi<{ Status: string }[]>("/v1/nodes") ?? [];
    const allReady = () => nodes().filter(({ Status }) => Status === "ready").length === this.clients.length;
    await eventually("the clients to be ready", allReady);
  }

  allocationsOf(id: string): Allocation[] {
    return this.api(`/v1/job/lifesign-${id}/allocations`);
  }

  /** The jobs that a schedule has launched, and that Nomad still has. */
  launchesOf(id: string): { ID: string; ParentID: string; Name: string; Status: string }[] {
    return this.api(`/v1/jobs?prefix=lifesign-${id}/`);
  }

  /** A file that jobs can append to, with its lines. */
  ledger() {
    const path = join(mkdtempSync(join(this.folder, "ledger-")), "ledger");
    chmodSync(join(path, ".."), 0o777);
    return { path, lines: () => linesOf(path) };
  }

  /**
   * Waits for the end of a job that Nomad is killing, and says whether it saw the exit. Now and then it shuts its
   * executor down before that has answered, and records a placeholder.
   */
  async sawExitOf(id: string): Promise<boolean> {
    const ends = () =>
      this.allocationsOf(id)
        .flatMap(({ TaskStates }) => TaskStates?.job?.Events ?? [])
        .filter(({ Type }) => Type === "Terminated")
        .sort((a, b) => a.Time - b.Time);
    await eventually("Nomad to record an end", () => ends().length);
    return !ends()[0]?.Details.exit_message?.startsWith("executor: error waiting on process");
  }

  user(env = this.env): User {
    return new User(env);
  }

  /** A job that notes each of its runs, prints "before", waits to be let go, prints "after" and exits with 7. */
  gate() {
    const { path } = this.ledger();
    const lines = (suffix: string) => linesOf(path + suffix);
    return {
      script: `echo $$ $PPID >> ${path}.runs; echo before; until [ -e ${path} ]; do sleep 0.2; done; echo after; echo >${path}.done; exit 7`,
      /** For each run: its PID, and that of Nomad's executor. */
      runs: () => lines(".runs").map((line) => line.split(" ").map(Number)),
      began: () => eventually("the job to begin", () => lines(".runs").length),
      async open() {
        writeFileSync(path, "");
        await eventually("the job to finish", () => existsSync(`${path}.done`));
      },
    };
  }
}

interface Allocation {
  ID: string;
  ClientStatus: string;
  NodeID: string;
  TaskStates: { job?: { Events: { Type: string; Time: number; Details: Record<string, string> }[] } } | null;
}

interface ClusterOptions {
  clients?: string[];
  prepare?: (cluster: Cluster, role: string) => object;
  bootstrap?: (cluster: Cluster) => Promise<unknown>;
}
