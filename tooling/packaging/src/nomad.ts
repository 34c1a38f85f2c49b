import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isolated } from "@lifesign/testkit/isolation";
import { copyNomadTo, NOBODY, NOMAD_ENV, nomadSettings } from "@lifesign/testkit/nomad";

const VARIABLES = { ...NOMAD_ENV, NOMAD_ADDR: "http://127.0.0.1:4646" };

const SCRIPT = `
set -e
setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups ./nomad agent -config nomad.json -data-dir "$PWD/data" >nomad.log 2>&1 &
until ./nomad node status 2>&1 | grep -q ready; do
  kill -0 $! || { cat nomad.log >&2; exit 1; }
  sleep 1
done
"$@"`;

/** A prefix that runs a command in `folder` beside a one-node cluster, which reaches only loopback and ends with it. */
export function besideNomad(folder: string): string[] {
  chmodSync(folder, 0o777);
  copyNomadTo(folder);
  writeFileSync(join(folder, "nomad.json"), nomadSettings({ server: {}, client: {} }));
  const variables = Object.entries(VARIABLES).map((pair) => pair.join("="));
  return ["unshare", ...isolated("env", ...variables, "sh", "-c", SCRIPT, "sh")];
}
