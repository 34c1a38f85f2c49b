import type { StartOptions } from "@lifesign/supervisor";
import type { PolicyOptions } from "./policy.js";

export interface RunOptions
  extends Omit<StartOptions, "id" | "labels" | "onIntent" | "beforeStart" | "conditions">,
    PolicyOptions {
  /** Joins the command's words into one line for `sh`; with "pipefail", for `bash -o pipefail`. */
  shell?: boolean | "pipefail";
  /** The default is the id of the agent session that this process runs within, if any. Null is no owner. */
  owner?: string | null;
  /** Lets `applyStopWithOwner`, which the daemon calls, stop the job once the session that owns it has ended. */
  stopWithOwner?: boolean;
  /** A session that counts as working while this job's command runs. */
  for?: string;
  /** Refuses to start, with `KEY_HELD`, while a session with this key has not ended. */
  key?: string;
  /**
   * Gives the live session that has this name, in place of refusing with `NAME_HELD`. If `ready` differs from that
   * session's own checks, it must pass on it, or the call fails with `NOT_READY`.
   */
  ifNotRunning?: boolean;
  /** If another project's session holds the name, names the job `NAME@FOLDER`. Only its own project's then counts. */
  perProject?: boolean;
  /** Waits this long before it starts. */
  delayMs?: number;
  /** Submits it to the cluster that NOMAD_ADDR or the settings name. `cwd` is then on the node, and only `env` is sent. */
  on?: "nomad";
  /** On Nomad: the MHz and bytes to reserve, and the name of the node that it must run on. */
  cpuMhz?: number;
  memoryBytes?: number;
  node?: string;
}
