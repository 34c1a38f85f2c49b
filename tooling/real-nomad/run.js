// Runs the suite where only loopback can be reached, and where all that it starts ends with it. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const [uid, gid] = [process.getuid?.(), process.getgid?.()];

/** A user is root only long enough to bring loopback up, for Nomad must not take itself for root. */
const isolated = (...command) => [
  ...(uid === 0 ? [] : ["--map-root-user"]),
  ...["-pfmn", "--mount-proc", "--kill-child"],
  ...["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && "$@"; exit $?', "sh"],
  ...(uid === 0 ? [] : ["unshare", `--map-user=${uid}`, `--map-group=${gid}`]),
  ...command,
];

const env = {
  PATH: process.env.PATH,
  NO_COLOR: process.env.NO_COLOR,
  LANG: "C.UTF-8",
  CHECKPOINT_DISABLE: "1",
  REAL_NOMAD_ISOLATED: "1",
};
if (spawnSync("unshare", isolated("nomad", "version"), { env }).status !== 0) {
  console.error("This suite needs Linux with nomad, unshare and ip, and either root or user namespaces.");
  process.exit(1);
}

const vitest = isolated(join(here, "../../node_modules/.bin/vitest"), "run", ...process.argv.slice(2));
process.exit(spawnSync("unshare", vitest, { cwd: here, env, stdio: "inherit" }).status ?? 1);
