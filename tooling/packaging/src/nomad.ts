import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const LOOPBACK = "127.0.0.1";

const SETTINGS = {
  bind_addr: LOOPBACK,
  advertise: { http: LOOPBACK, rpc: LOOPBACK, serf: LOOPBACK },
  disable_update_check: true,
  consul: { auto_advertise: false, server_auto_join: false, client_auto_join: false },
  server: { enabled: true, bootstrap_expect: 1 },
  client: {
    enabled: true,
    network_interface: "lo",
    cpu_total_compute: 3_000,
    gc_disk_usage_threshold: 100,
    gc_inode_usage_threshold: 100,
    options: {
      "fingerprint.denylist": "env_aws,env_gce,env_azure,env_digitalocean,consul,vault",
      "driver.allowlist": "raw_exec",
    },
  },
  plugin: { raw_exec: { config: { enabled: true } } },
};

/** Nomad runs as nobody, who may be unable to enter the folder that it is installed in. */
const SCRIPT = `
set -e
export CHECKPOINT_DISABLE=1 NOMAD_ADDR=http://${LOOPBACK}:4646
ip link set lo up
cp "$(command -v nomad)" nomad
setpriv --reuid=65534 --regid=65534 --clear-groups ./nomad agent -config nomad.json -data-dir "$PWD/data" >nomad.log 2>&1 &
until ./nomad node status 2>&1 | grep -q ready; do
  kill -0 $! || { cat nomad.log >&2; exit 1; }
  sleep 1
done
"$@"`;

/** A prefix that runs a command in `folder` beside a one-node cluster, which reaches only loopback and ends with it. */
export function besideNomad(folder: string): string[] {
  chmodSync(folder, 0o777);
  writeFileSync(join(folder, "nomad.json"), JSON.stringify(SETTINGS));
  return ["unshare", "-pfmn", "--mount-proc", "--kill-child", "sh", "-c", SCRIPT, "sh"];
}
