// What every real Nomad in these suites is started with. It keeps the agent from calling anything outside its cluster.
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

const LOOPBACK = "127.0.0.1";

/** Root runs Nomad as this user and group. */
export const NOBODY = 65534;

/** For agents and for Nomad's own commands, both of which would otherwise check for updates. */
export const NOMAD_ENV = { CHECKPOINT_DISABLE: "1" };

const AGENT = {
  bind_addr: LOOPBACK,
  advertise: { http: LOOPBACK, rpc: LOOPBACK, serf: LOOPBACK },
  disable_update_check: true,
  consul: { auto_advertise: false, server_auto_join: false, client_auto_join: false },
};

const SERVER = { enabled: true, bootstrap_expect: 1 };

const CLIENT = {
  enabled: true,
  network_interface: "lo",
  cpu_total_compute: 3_000,
  // A nearly full disk would otherwise have each allocation collected as soon as it ends.
  gc_disk_usage_threshold: 100,
  gc_inode_usage_threshold: 100,
  options: {
    // Those named env_ would ask the clouds' metadata addresses.
    "fingerprint.denylist": "env_aws,env_gce,env_azure,env_digitalocean,consul,vault",
    "driver.allowlist": "raw_exec",
  },
};

/**
 * The text of an agent's settings file. It has the roles that are given, even as `{}`. What is given adds to the
 * settings above, and cannot replace one.
 * @param {{ server?: object, client?: object, [key: string]: unknown }} settings
 */
export function nomadSettings({ server, client, ...rest }) {
  return JSON.stringify({
    ...rest,
    ...AGENT,
    ...(server && { server: { ...server, ...SERVER } }),
    ...(client && { client: { ...client, ...CLIENT }, plugin: { raw_exec: { config: { enabled: true } } } }),
  });
}

/** Makes `folder/nomad`. The installed one may be in a folder that its user cannot enter. @param {string} folder */
export function copyNomadTo(folder) {
  copyFileSync(execFileSync("sh", ["-c", "command -v nomad"], { encoding: "utf8" }).trim(), join(folder, "nomad"));
}
