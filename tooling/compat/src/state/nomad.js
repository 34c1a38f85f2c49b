import { execFileSync, spawn } from "node:child_process";
import { chownSync, copyFileSync, mkdirSync, writeFileSync } from "node:fs";

const FOLDER = "/srv/nomad";
const NOBODY = 65534;
const LOOPBACK = "127.0.0.1";
/** Not Nomad's usual port, since the address is stored, and whoever runs the tests may have a cluster there. */
const PORT = 14646;

const SETTINGS = {
  name: "node-1",
  data_dir: `${FOLDER}/data`,
  bind_addr: LOOPBACK,
  advertise: { http: LOOPBACK, rpc: LOOPBACK, serf: LOOPBACK },
  ports: { http: PORT },
  disable_update_check: true,
  consul: { auto_advertise: false, server_auto_join: false, client_auto_join: false },
  server: { enabled: true, bootstrap_expect: 1 },
  client: {
    enabled: true,
    network_interface: "lo",
    cpu_total_compute: 1_000,
    options: {
      "fingerprint.denylist": "env_aws,env_gce,env_azure,env_digitalocean,consul,vault",
      "driver.allowlist": "raw_exec",
    },
  },
  plugin: { raw_exec: { config: { enabled: true } } },
};

/** Starts a real cluster of one unprivileged node, which ends with the namespaces. */
export function startNomad() {
  mkdirSync(FOLDER);
  chownSync(FOLDER, NOBODY, NOBODY);
  // The installed one may be in a folder that its user cannot enter.
  copyFileSync(execFileSync("sh", ["-c", "command -v nomad"], { encoding: "utf8" }).trim(), `${FOLDER}/nomad`);
  writeFileSync(`${FOLDER}/agent.json`, JSON.stringify(SETTINGS));
  const env = { PATH: "/usr/bin:/bin", HOME: FOLDER, CHECKPOINT_DISABLE: "1" };
  spawn("./nomad", ["agent", "-config", "agent.json"], { cwd: FOLDER, env, uid: NOBODY, gid: NOBODY, stdio: "ignore" });
  const address = `http://${LOOPBACK}:${PORT}`;
  const isReady = () =>
    fetch(`${address}/v1/nodes`).then(
      async (answer) => (await answer.text()).includes('"Status":"ready"'),
      () => false,
    );
  return { address, isReady };
}
