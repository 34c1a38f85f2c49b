// Runs the suite where only loopback can be reached, and where all that it starts ends with it. Arguments go to vitest.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolated, obstacleTo } from "@lifesign/testkit/isolation";
import { NOMAD_ENV } from "@lifesign/testkit/nomad";

const FILES_AT_ONCE = 3;

const here = fileURLToPath(new URL(".", import.meta.url));
const [uid, gid] = [process.getuid?.(), process.getgid?.()];

/** A user is root only long enough to bring loopback up, for Nomad must not take itself for root. */
const asCaller = uid === 0 ? [] : ["unshare", `--map-user=${uid}`, `--map-group=${gid}`];

const obstacle = obstacleTo(...asCaller, "sh", "-c", "command -v nomad");
if (obstacle) {
  console.error(`This suite needs Linux with nomad, unshare and ip, and either root or user namespaces (${obstacle}).`);
  process.exit(1);
}

const { PATH, NO_COLOR, QUEUE_TASKS } = process.env;
const env = { ...NOMAD_ENV, PATH, NO_COLOR, QUEUE_TASKS, LANG: "C.UTF-8", REAL_NOMAD_ISOLATED: "1" };

/** @param {string[]} args */
async function runIsolated(...args) {
  const vitest = isolated(...asCaller, join(here, "../../node_modules/.bin/vitest"), "run", ...args);
  const [code] = await once(spawn("unshare", vitest, { cwd: here, env, stdio: "inherit" }), "exit");
  if (code !== 0) process.exitCode = 1;
}

/** The tests mostly wait for Nomad, so several files run at once, the largest first. Each gets a network of its own. */
async function runAllFiles() {
  const files = readdirSync(join(here, "suite")).map((name) => `suite/${name}`);
  files.sort((a, b) => statSync(join(here, b)).size - statSync(join(here, a)).size);
  const takeFiles = async () => {
    for (let file = files.shift(); file; file = files.shift()) await runIsolated(file);
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, takeFiles));
}

const args = process.argv.slice(2);
await (args.length > 0 ? runIsolated(...args) : runAllFiles());
