import { join, resolve } from "node:path";
import { createProbe } from "@lifesign/probe";
import { defaultHome } from "@lifesign/settings";
import type { Sources } from "@lifesign/sources";
import { openStore, type Store } from "@lifesign/store";
import { openSupervisor } from "@lifesign/supervisor";
import { makePrivateFolder } from "@lifesign/windows";
import { openBackends } from "./backends/backends.js";
import { Closing } from "./closing.js";
import type { Backends } from "./core/backend.js";
import { MonitorError } from "./core/errors.js";
import { fileSystemOf } from "./core/file-system.js";
import type { AllParts } from "./core/parts.js";
import { PolicyLock } from "./core/policy-lock.js";
import { rebuildRecords } from "./core/rebuild.js";
import type { MonitorOptions } from "./monitor-options.js";

/** Opens the parts of one monitor. The database and the sources are opened on first use. */
export function openParts(options: MonitorOptions & { busyTimeoutMs?: number }): AllParts & { close(): void } {
  const { keeper, keeperDirectory, busyTimeoutMs, readOnly = false, env = process.env } = options;
  if (options.home === "") throw new MonitorError("INVALID_OPTION", "The option home cannot be empty.");
  const home = options.home === undefined ? defaultHome() : resolve(options.home);
  if (!readOnly) makePrivateFolder(home);
  const databasePath = join(home, "lifesign.db");
  const closing = new Closing();
  const probe = options.probe ?? createProbe({ holdUntil: options.listsOften ? closing.signal : undefined });
  let store: Store | undefined;
  let sources: Promise<Sources> | undefined;
  let backends: Backends | undefined;

  function openStoreAndRebuild(): Store {
    const opened = parts.openBareStore();
    try {
      // A database that was deleted or emptied must not make running jobs disappear.
      if (opened.events.latestCursor() === 0) rebuildRecords(parts, opened);
      return opened;
    } catch (error) {
      opened.close();
      throw error;
    }
  }

  const parts: AllParts & { close(): void } = {
    home,
    databasePath,
    env,
    readOnly,
    probe,
    findAgents: options.findAgents ?? false,
    clusterFromSettings: options.clusterFromSettings ?? false,
    // Only Linux queues a file event before the change returns, and a network file system tells of no other host's.
    watchesJobs: Boolean(options.listsOften) && process.platform === "linux" && !fileSystemOf(home)?.network,
    retention: options.retention ?? {},
    ensureDaemon: options.ensureDaemon,
    caller: options.caller,
    keyForName: options.keyForName,
    supervisor: openSupervisor({ directory: join(home, "jobs"), probe, keeper, keeperDirectory }),
    policyLock: new PolicyLock(home),
    get store() {
      store ??= openStoreAndRebuild();
      return store;
    },
    get backends() {
      backends ??= openBackends(parts);
      return backends;
    },
    sources() {
      const settings = { probe, env, sources: options.sources };
      sources ??= import("@lifesign/sources").then(({ openSources }) => openSources(settings));
      return sources;
    },
    openBareStore() {
      closing.throwIfClosed();
      return openStore(databasePath, { readOnly, busyTimeoutMs, reuseRecords: true });
    },
    closeStore() {
      store?.close();
      store = undefined;
    },
    until: (signal) => (signal ? AbortSignal.any([signal, closing.signal]) : closing.signal),
    requireWritable(action) {
      if (readOnly) throw new MonitorError("NOT_PERMITTED", `Cannot ${action}: the monitor was opened read-only.`);
    },
    close() {
      closing.close();
      parts.supervisor.close();
      parts.policyLock.release();
      parts.closeStore();
    },
  };
  if (options.signal?.aborted) parts.close();
  options.signal?.addEventListener("abort", () => parts.close(), { signal: closing.signal });
  return parts;
}
