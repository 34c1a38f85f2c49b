import { spawn } from "node:child_process";
import { chownSync, mkdirSync, writeFileSync } from "node:fs";
import { copyNomadTo, NOBODY, NOMAD_ENV, nomadSettings } from "@lifesign/testkit/nomad";

const FOLDER = "/srv/nomad";
/** Not Nomad's usual port, since the address is stored, and whoever runs the tests may have a cluster there. */
const PORT = 14646;

/** Starts a real cluster of one unprivileged node, which ends with the namespaces. */
export function startNomad() {
  mkdirSync(FOLDER);
  chownSync(FOLDER, NOBODY, NOBODY);
  copyNomadTo(FOLDER);
  const settings = { name: "node-1", data_dir: `${FOLDER}/data`, ports: { http: PORT }, server: {}, client: {} };
  writeFileSync(`${FOLDER}/agent.json`, nomadSettings(settings));
  const env = { ...NOMAD_ENV, PATH: "/usr/bin:/bin", HOME: FOLDER };
  spawn("./nomad", ["agent", "-config", "agent.json"], { cwd: FOLDER, env, uid: NOBODY, gid: NOBODY, stdio: "ignore" });
  const address = `http://127.0.0.1:${PORT}`;
  const isReady = () =>
    fetch(`${address}/v1/nodes`).then(
      async (answer) => (await answer.text()).includes('"Status":"ready"'),
      () => false,
    );
  return { address, isReady };
}
