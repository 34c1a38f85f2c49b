// Installs the pinned releases, then runs the suite where only loopback can be reached. Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isolated, obstacleTo } from "@lifesign/testkit/isolation";

const here = fileURLToPath(new URL(".", import.meta.url));
const root = join(here, "../..");
const prefix = resolve(process.env.LIFESIGN_AGENTS_PREFIX ?? join(root, "node_modules/.cache/real-agents"));
// Pi and Qwen Code need Node 22. lifesign and this suite stay on the Node that runs them.
const agentsNode = resolve(process.env.LIFESIGN_AGENTS_NODE ?? process.execPath);
const env = { PATH: process.env.PATH, HOME: join(prefix, "home"), LANG: "C.UTF-8" };

/** @param {string} program @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] */
function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const obstacle = obstacleTo("tmux", "-V");
if (obstacle) {
  console.error(`This suite needs Linux with unshare, ip and tmux, and either root or user namespaces (${obstacle}).`);
  process.exit(1);
}

const { stdout: nodeVersion } = spawnSync(agentsNode, ["--version"], { encoding: "utf8" });
if (!(Number.parseInt(nodeVersion?.slice(1), 10) >= 22)) {
  console.error("Some of the agents need Node 22 or later. Use that, or set LIFESIGN_AGENTS_NODE to the path of one.");
  process.exit(1);
}

const releases = readFileSync(join(here, "releases.json"), "utf8");
const stamp = join(prefix, "installed.json");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== releases) {
  mkdirSync(env.HOME, { recursive: true });
  writeFileSync(join(prefix, "package.json"), JSON.stringify({ private: true, dependencies: JSON.parse(releases) }));
  run("npm", ["install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"]);
  // Their install scripts put a native binary in place. They too run without the network.
  const rebuild = isolated("npm", "rebuild", "--offline", "@anthropic-ai/claude-code", "opencode-ai", "@opencode/cli");
  run("unshare", rebuild, { cwd: prefix, env });
  writeFileSync(stamp, releases);
}

run("unshare", isolated(join(root, "node_modules/.bin/vitest"), "run", ...process.argv.slice(2)), {
  cwd: here,
  env: { ...env, AGENT_PROGRAMS: join(prefix, "node_modules/.bin"), AGENT_NODE: agentsNode },
});
