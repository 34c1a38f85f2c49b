import type { Probe } from "@lifesign/probe";
import type { Source } from "@lifesign/sources";
import type { RetentionPolicy } from "@lifesign/store";
import type { KeeperOptions } from "@lifesign/supervisor";
import type { Caller } from "./core/caller.js";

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
  /** Where the caller works. A name then means a session of that project before any other. */
  caller?: Caller;
  /** Makes a name, as a ref, mean the newest session with this key, if there is one. See `serviceKey` in `@lifesign/project`. */
  keyForName?: (name: string) => string | undefined;
  /** Also lists the running agents that no hook has reported, unless the settings turn that off. It looks at other processes. */
  findAgents?: boolean;
  /**
   * For a process that lists all day, as the daemon does. On Linux it then holds two files and two watches open for each
   * running job, which makes a listing several times quicker.
   */
  listsOften?: boolean;
  /** Sources of your own, for `track`. A monitor without them calls their sessions `unknown`. */
  sources?: readonly Source[];
  /** Says where tmux, Docker, Nomad, other tools' stores and agents' settings are. The default is `process.env`. */
  env?: Record<string, string | undefined>;
  /** Submits only to the Nomad cluster that the settings name, and refuses if they name none: for a server. */
  clusterFromSettings?: boolean;
  /** Closes the monitor when it aborts. */
  signal?: AbortSignal;
}
