import { setMaxListeners } from "node:events";
import { join, resolve } from "node:path";
import { createProbe, type Probe } from "@lifesign/probe";
import type { Source, Sources } from "@lifesign/sources";
import { type Lock, openStore, type RetentionPolicy, type Store } from "@lifesign/store";
import { type KeeperOptions, openSupervisor, type Supervisor } from "@lifesign/supervisor";
import { MonitorError } from "./errors.js";
import { defaultHome } from "./home.js";
import type { Clusters } from "./nomad/clusters.js";
import { rebuildRecords } from "./rebuild.js";

export interface MonitorOptions extends KeeperOptions {
  /** The state folder. The default is LIFESIGN_HOME, or else the platform's state directory. */
  home?: string;
  /** Only looks: nothing is stored, started, signalled or removed. */
  readOnly?: boolean;
  /** Overrides config.toml. The defaults are 30 days, 10,000 ended sessions and 1 GB of their logs. */
  retention?: Partial<RetentionPolicy>;
  probe?: Probe;
  /** Awaited before a job starts that relies on a daemon, as policies and `stopWithOwner` do. If it throws, nothing starts. */
  ensureDaemon?: () => Promise<unknown>;
  /** Makes a name, as a ref, mean the newest session with this key, if there is one. See `serviceKey` in `@lifesign/project`. */
  keyForName?: (name: string) => string | undefined;
  /** Sources of your own, for `track`. A monitor without them calls their sessions `unknown`. */
  sources?: readonly Source[];
  /** Says where tmux, Docker, Nomad, other tools' stores and agents' settings are. The default is `process.env`. */
  env?: Record<string, string | undefined>;
  /** Closes the monitor when it aborts. */
  signal?: AbortSignal;
}

/** The open parts that the monitor's operations share. */
export class Context {
  readonly home: string;
  readonly databasePath: string;
  readonly probe: Probe;
  readonly supervisor: Supervisor;
  readonly retention: Partial<RetentionPolicy>;
  readonly readOnly: boolean;
  readonly ensureDaemon: MonitorOptions["ensureDaemon"];
  readonly keyForName: MonitorOptions["keyForName"];
  readonly env: Record<string, string | undefined>;
  /** Held by the one process that applies the policies. */
  policyLock: Lock | undefined;
  readonly #ownSources: readonly Source[] | undefined;
  readonly #closing = new AbortController();
  readonly #busyTimeoutMs: number | undefined;
  #store: Store | undefined;
  #sources: Promise<Sources> | undefined;
  #clusters: Promise<Clusters> | undefined;

  constructor(options: MonitorOptions & { busyTimeoutMs?: number }) {
    const { keeper, keeperDirectory } = options;
    if (options.home === "") throw new MonitorError("INVALID_OPTION", "The option home cannot be empty.");
    this.home = options.home === undefined ? defaultHome() : resolve(options.home);
    this.databasePath = join(this.home, "lifesign.db");
    this.probe = options.probe ?? createProbe();
    this.retention = options.retention ?? {};
    this.#busyTimeoutMs = options.busyTimeoutMs;
    this.ensureDaemon = options.ensureDaemon;
    this.keyForName = options.keyForName;
    this.readOnly = options.readOnly ?? false;
    this.env = options.env ?? process.env;
    this.#ownSources = options.sources;
    this.supervisor = openSupervisor({
      directory: join(this.home, "jobs"),
      probe: this.probe,
      keeper,
      keeperDirectory,
    });
    setMaxListeners(0, this.#closing.signal); // Each pending wait listens.
    if (options.signal?.aborted) this.close();
    options.signal?.addEventListener("abort", () => this.close(), { signal: this.#closing.signal });
  }

  /** Opened on first use, so that what can do without the database still works when it is damaged. */
  get store(): Store {
    if (this.#store) return this.#store;
    const store = this.openBareStore();
    try {
      // A database that was deleted or emptied must not make running jobs disappear.
      if (store.events.latestCursor() === 0) rebuildRecords(this, store);
    } catch (error) {
      store.close();
      throw error;
    }
    this.#store = store;
    return store;
  }

  /** Loaded on first use, as most commands need none. */
  sources(): Promise<Sources> {
    const options = { probe: this.probe, env: this.env, sources: this.#ownSources };
    this.#sources ??= import("@lifesign/sources").then(({ openSources }) => openSources(options));
    return this.#sources;
  }

  /** Loaded only once a job on Nomad is involved. */
  nomad(): Promise<Clusters> {
    this.#clusters ??= import("./nomad/clusters.js").then(({ Clusters }) => new Clusters(this));
    return this.#clusters;
  }

  openBareStore(): Store {
    this.#closing.signal.throwIfAborted();
    return openStore(this.databasePath, { readOnly: this.readOnly, busyTimeoutMs: this.#busyTimeoutMs });
  }

  closeStore(): void {
    this.#store?.close();
    this.#store = undefined;
  }

  /** Aborts with the caller's signal or when the monitor closes. */
  until(signal?: AbortSignal): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
  }

  requireWritable(action: string): void {
    if (this.readOnly) throw new MonitorError("NOT_PERMITTED", `Cannot ${action}: the monitor was opened read-only.`);
  }

  close(): void {
    this.#closing.abort();
    this.supervisor.close();
    this.policyLock?.release();
    this.policyLock = undefined;
    this.closeStore();
  }
}
