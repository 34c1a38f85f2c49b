// Usage: node make-state.js NAME
// Has the built product fill a state folder, and keeps it in test/states/NAME with what this version reads from it.
// It needs Linux, root, `unshare`, `ip` and `nomad`.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isolated } from "@lifesign/testkit/isolation";
import { ROOT } from "./src/installed.js";
import { contentsOf } from "./src/state/contents.js";
import { STANDINGS } from "./src/state/standings.js";
import { STATES, unpack } from "./src/state/unpack.js";

/** A made-up machine. No real process has its boot id, so no later test can signal one through a stored PID. */
const ENTER = `set -e
hostname example
mount -t tmpfs none /srv
echo 00000000-0000-4000-8000-000000000001 > /srv/boot && mount --bind /srv/boot /proc/sys/kernel/random/boot_id
echo 00000000000040008000000000000002 > /srv/machine
for id in /etc/machine-id /var/lib/dbus/machine-id; do [ ! -e $id ] || mount --bind /srv/machine $id; done
exec "$@"`;

/** @param {string} target */
function fillInNamespaces(target) {
  const fill = fileURLToPath(new URL("src/state/fill.js", import.meta.url));
  execFileSync("unshare", isolated("unshare", "--uts", "sh", "-c", ENTER, "sh", process.execPath, fill, target), {
    env: { PATH: process.env.PATH },
    stdio: "inherit",
    timeout: 300_000,
    killSignal: "SIGKILL",
  });
}

/** @param {string} folder */
function refuseTracesOfThisMachine(folder) {
  const ids = ["/proc/sys/kernel/random/boot_id", "/etc/machine-id"]
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8").trim());
  const traces = [...ids, ROOT, process.execPath, `${tmpdir()}/`, `"${hostname()}"`, `"${hostname()}/`].filter(Boolean);
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const trace = entry.isFile() && traces.find((text) => readFileSync(path).includes(text));
    if (trace) throw new Error(`${path} holds ${trace}.`);
  }
}

const [name = ""] = process.argv.slice(2);
if (!/^\w[\w.-]*$/.test(name) || existsSync(join(STATES, name))) {
  console.error("Give a name that no state folder has yet, such as the next version. Old ones are never made again.");
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "lifesign-state-"));
try {
  const made = join(scratch, "made");
  fillInNamespaces(join(made, "home"));
  const { home, asKept } = unpack(made, scratch);
  const contents = asKept(await contentsOf(home));
  const standings = contents.sessions.map(({ name, agent, state, outcome }) => `${name ?? agent} ${outcome ?? state}`);
  deepStrictEqual(standings.sort(), STANDINGS.toSorted());
  writeFileSync(join(made, "contents.json"), `${JSON.stringify(contents, null, 2)}\n`);
  refuseTracesOfThisMachine(made);
  cpSync(made, join(STATES, name), { recursive: true });
  console.log(`Made ${join(STATES, name)}, with ${standings.length} sessions.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
