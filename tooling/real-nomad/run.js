// Runs the suite where only loopback can be reached, and where all that it starts ends with it. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolated, obstacleTo } from "@lifesign/testkit/isolation";
import { NOMAD_ENV } from "@lifesign/testkit/nomad";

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
const vitest = isolated(...asCaller, join(here, "../../node_modules/.bin/vitest"), "run", ...process.argv.slice(2));
process.exit(spawnSync("unshare", vitest, { cwd: here, env, stdio: "inherit" }).status ?? 1);
