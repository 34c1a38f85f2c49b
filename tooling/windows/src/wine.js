// Wine runs in namespaces of its own: it reaches only loopback, and its server and all Windows processes end with it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isolated, obstacleTo } from "@lifesign/testkit/isolation";
import { windowsPath } from "./paths.js";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "lifesign-ci");
const NODE = join(CACHE, "node-windows");

/** Wine 8's server can crash, which leaves every Windows process hanging. Only that makes a run begin again. */
const SERVER_CRASHED = 199;
const MAX_ATTEMPTS = 3;

/** Under Wine, Node cannot write to a Unix pipe. It writes to a file, which `tail` passes on until Node has ended. */
const RUN = `: >"$0"
wine "$@" >>"$0" 2>&1 </dev/null & node=$!
tail -n +1 -s 0.1 --pid $node -f "$0" &
while kill -0 $node 2>/dev/null; do
  grep -q 'wineserver crashed' "$0" && exit ${SERVER_CRASHED}
  sleep 0.5
done
wait $node; code=$?
wait
exit $code`;

/** @param {string} prefix @param {string} scratch */
const wineEnvironment = (prefix, scratch) => ({
  PATH: process.env.PATH,
  HOME: scratch,
  TMPDIR: scratch,
  LANG: "C.UTF-8",
  WINEPREFIX: prefix,
  WINEPATH: windowsPath(NODE),
  WINEDEBUG: process.env.WINEDEBUG ?? "-all",
  // Wine offers no download of Mono or Gecko, adds no menu entries, and opens no debugger for a program that crashes.
  WINEDLLOVERRIDES: "mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=",
});

function fetchNode() {
  if (fs.existsSync(join(NODE, "node.exe"))) return;
  const args = ["create", "-y", "-q", "-p", NODE, "--platform", "win-64", "-c", "conda-forge", "nodejs=22"];
  execFileSync("micromamba", args, { stdio: "inherit" });
}

/** A prefix that is set to Windows 10. It takes 700 MB, so it is made once for each version of Wine. @param {string} scratch */
function cachedPrefix(scratch) {
  const version = execFileSync("wine", ["--version"], { env: wineEnvironment(scratch, scratch), encoding: "utf8" });
  const prefix = join(CACHE, version.trim().split(" ")[0] ?? "wine");
  if (fs.existsSync(prefix)) return prefix;
  const draft = fs.mkdtempSync(`${prefix}-`);
  const script = "wine wineboot --init && wine winecfg -v win10 && wineserver --wait";
  execFileSync("unshare", isolated("sh", "-c", script), { env: wineEnvironment(draft, scratch), stdio: "pipe" });
  fs.renameSync(draft, prefix);
  return prefix;
}

/** A prefix with its own registry, user folders and server, which shares the cached system files. @param {string} scratch */
function privatePrefix(scratch) {
  const [cached, prefix] = [cachedPrefix(scratch), join(scratch, "prefix")];
  const system = join("drive_c", "windows");
  const shared = [join(cached, system), join(cached, "wineserver")];
  fs.cpSync(cached, prefix, { recursive: true, verbatimSymlinks: true, filter: (path) => !shared.includes(path) });
  fs.symlinkSync(join(cached, system), join(prefix, system));
  return prefix;
}

/**
 * Runs Node for Windows under Wine, and gives its exit code.
 * @param {string[]} args @param {string} scratch @param {Record<string, string>} variables
 */
export async function runUnderWine(args, scratch, variables) {
  const obstacle = obstacleTo("sh", "-c", "command -v wine");
  if (obstacle) {
    const needs = "Windows, or Linux with wine, unshare and ip, and either root or user namespaces";
    throw new Error(`This suite needs ${needs} (${obstacle}).`);
  }
  fetchNode();
  for (let attempt = 1; ; attempt++) {
    const folder = fs.mkdtempSync(join(scratch, "wine-"));
    const env = { ...wineEnvironment(privatePrefix(folder), folder), ...variables };
    const command = isolated("sh", "-c", RUN, join(folder, "output"), join(NODE, "node.exe"), ...args);
    const [code] = await once(spawn("unshare", command, { env, stdio: "inherit" }), "exit");
    if (code !== SERVER_CRASHED || attempt === MAX_ATTEMPTS) return code ?? 1;
    console.error("Wine's own server crashed, so the run begins again.");
  }
}
