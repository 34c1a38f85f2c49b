import { spawn } from "node:child_process";
import { chownSync, mkdirSync, writeFileSync } from "node:fs";
import { copyNomadTo, NOBODY, NOMAD_ENV, nomadSettings } from "@lifesign/testkit/nomad";
import { NOMAD_ADDRESS, NOMAD_PORT } from "./places.js";

const FOLDER = "/srv/nomad";

/** Starts a real cluster of one unprivileged node, which ends with the namespaces. */
export function startNomad() {
  mkdirSync(FOLDER);
  chownSync(FOLDER, NOBODY, NOBODY);
  copyNomadTo(FOLDER);
  const settings = { name: "node-1", data_dir: `${FOLDER}/data`, ports: { http: NOMAD_PORT }, server: {}, client: {} };
  writeFileSync(`${FOLDER}/agent.json`, nomadSettings(settings));
  const env = { ...NOMAD_ENV, PATH: "/usr/bin:/bin", HOME: FOLDER };
  spawn("./nomad", ["agent", "-config", "agent.json"], { cwd: FOLDER, env, uid: NOBODY, gid: NOBODY, stdio: "ignore" });
}

export const nomadIsReady = () =>
  fetch(`${NOMAD_ADDRESS}/v1/nodes`).then(
    async (answer) => (await answer.text()).includes('"Status":"ready"'),
    () => false,
  );
