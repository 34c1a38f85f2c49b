// Usage: node fill.js TARGET, within the namespaces of make-state.js, whose end also ends what this leaves running.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { CLI } from "../installed.js";
import { startNomad } from "./nomad.js";

const [target] = process.argv.slice(2);
if (!target || hostname() !== "example") throw new Error("Run make-state.js, which starts this.");

const USER = "/srv/user";
const HOME = `${USER}/state`;
const SHOP = `${USER}/shop`;
const env = { PATH: `${USER}/bin:/usr/bin:/bin`, HOME: USER, LIFESIGN_HOME: HOME };
const options = { cwd: SHOP, env };

/** @param {string[]} args */
const lifesign = (...args) => execFileSync("lifesign", args, { ...options, encoding: "utf8", stdio: "pipe" }).trim();
/** For commands that exit with a job's code. @param {string[]} args */
const mayFail = (...args) => spawnSync("lifesign", args, options);
/** @param {string} name @param {string} line @param {string[]} flags */
const run = (name, line, ...flags) => lifesign("run", "--name", name, ...flags, "--shell", "--", line);
/** @param {string} ref */
const show = (ref) => JSON.parse(lifesign("show", ref, "--json"));
/** @param {() => unknown} holds */
async function until(holds) {
  while (!(await holds())) await sleep(50);
}

function install() {
  for (const folder of [`${USER}/bin`, `${SHOP}/.git`, HOME]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(`${USER}/bin/lifesign`, `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, { mode: 0o700 });
  symlinkSync("/bin/sh", `${USER}/bin/claude`);
  // The age limit keeps the sessions from expiring under later tests.
  const config = `[agents]
keepPrompts = true

[retention]
maxAge = "36500d"
maxCount = 500
maxSize = "200MB"

[notify.journal]
type = "command"
command = ["sh", "-c", "cat >> told.jsonl"]
on = ["failed", "timed-out"]
lines = 2
minDuration = "1s"
timeout = "30s"
`;
  writeFileSync(`${HOME}/config.toml`, config, { mode: 0o600 });
}

/** Starts the daemon, and has it give out the dashboard's token. */
async function signIn() {
  const { origin, hash } = new URL(lifesign("web", "--no-open"));
  const body = JSON.stringify({ code: hash.replace("#code=", "") });
  const answer = await fetch(`${origin}/v1/sign-in`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  });
  if (!answer.ok) throw new Error(`The sign-in failed: ${await answer.text()}`);
}

function jobsOfEachKeeper() {
  for (const keeper of ["native", "portable"]) {
    Object.assign(env, { LIFESIGN_KEEPER: keeper });
    const bytes = String.raw`printf '10%%\r\033[32m100%%\033[0m caf\303\251\r\n\000\377'; echo broken >&2; exit 3`;
    mayFail("wait", run(`${keeper}-bytes`, bytes, "--owner", "window-1", "--key", `${keeper}-key`));
    mayFail("wait", run(`${keeper}-capped`, "seq 30000", "--max-log", "64kB"));
    mayFail("wait", run(`${keeper}-killed`, "kill -KILL $$"));
    lifesign("wait", run(`${keeper}-live`, "echo listening; exec sleep 600"), "--for", "log:listening");
  }
  Reflect.deleteProperty(env, "LIFESIGN_KEEPER");
}

/** Those in the folder / can be run again on any machine. */
async function jobsWithPolicies() {
  mayFail("wait", run("greeting", 'echo "$GREETING"', "--cwd", "/", "--env", "GREETING=grüß dich"));
  mayFail("run", "--name", "missing", "--", "no-such-program");
  mayFail("wait", run("slow", "exec sleep 600", "--timeout", "100ms"));
  run("flaky", "exit 1", "--restart", "on-failure", "--max-restarts", "1", "--restart-delay", "10ms");
  await until(() => show("flaky").restart.gaveUp);

  writeFileSync(`${SHOP}/lifesign.toml`, '[services.web]\ncommand = "echo up; exec sleep 600"\nreadyLog = "up"\n');
  lifesign("up");
  lifesign("down");

  lifesign("queue", "builds", "--limit", "2", "--pause");
  run("queued", 'echo "$TARGET"', "--queue", "builds", "--cwd", "/", "--env", "TARGET=release");
  run("dependent", "echo second", "--after", "queued", "--cwd", "/");
}

/** Its result and log are home, so that no reader of the folder has cause to ask a cluster. @param {ReturnType<typeof startNomad>} nomad */
async function jobOnNomad({ address, isReady }) {
  await until(isReady);
  Object.assign(env, { NOMAD_ADDR: address });
  const id = run("placed", "echo far away; exit 5", "--on", "nomad");
  mayFail("wait", id);
  lifesign("logs", id);
  await until(() => readdirSync(`${HOME}/nomad/owed`).length === 0);
  Reflect.deleteProperty(env, "NOMAD_ADDR");
}

async function trackedSessions() {
  const start = (/** @type {string} */ name, /** @type {string[]} */ ...flags) => {
    const child = spawn("sleep", ["600"], { ...options, stdio: "ignore" });
    writeFileSync(`${SHOP}/${name}.pid`, `${child.pid}\n`);
    lifesign("track", "--name", name, ...(flags.length > 0 ? flags : ["--pid", String(child.pid)]));
    return child;
  };
  start("tracked-live");
  const ending = [start("tracked-gone"), start("tracked-footer", "--pidfile", "tracked-footer.pid", "--log", "out")];
  const now = new Date().toISOString().replace("T", " ").replace("Z", "");
  writeFileSync(`${SHOP}/out`, `==========\nFinished: ${now}\nExit Code: 2\n`);
  await Promise.all(ending.map((child) => child.kill() && once(child, "exit")));
  lifesign("ls");
}

/** A process named claude, which fires a real hook for each event that it is given. @param {string} conversation */
function standInAgent(conversation) {
  writeFileSync(`${USER}/agent`, 'while read -r event; do printf %s "$event" | lifesign hook claude; echo; done\n');
  const agent = spawn("claude", [`${USER}/agent`], options);
  return async (/** @type {string} */ event, fields = {}) => {
    agent.stdin.write(
      `${JSON.stringify({ session_id: conversation, cwd: SHOP, hook_event_name: event, ...fields })}\n`,
    );
    await once(agent.stdout, "data");
  };
}

async function agentSessions() {
  const [closed, live] = [standInAgent("conversation-1"), standInAgent("conversation-2")];
  await closed("UserPromptSubmit", { prompt: "Rename the cart" });
  await closed("Stop");
  lifesign("ack", "conversation-1");
  await closed("SessionEnd", { reason: "prompt_input_exit" });
  await live("UserPromptSubmit", { prompt: "Fix the checkout" });
  await live("PermissionRequest", { tool_name: "Bash" });
  lifesign("ls");
  return live;
}

/** A result that is only in a keeper's files, and an event that is only in the spool. @param {ReturnType<typeof standInAgent>} fire */
async function newsThatNobodyHasRead(fire) {
  const id = run("unseen", "until [ -e go ]; do sleep 0.05; done; echo late; exit 7");
  writeFileSync(`${SHOP}/go`, "");
  await until(() => existsSync(`${HOME}/jobs/${id}/exit.json`));
  const database = new Database(`${HOME}/lifesign.db`);
  database.exec("BEGIN IMMEDIATE");
  await fire("UserPromptSubmit", { prompt: "This prompt waited in the spool" });
  database.exec("ROLLBACK").close();
  if (readdirSync(`${HOME}/spool`).length !== 1) throw new Error("The spool does not hold one event.");
}

install();
const nomad = startNomad();
await signIn();
jobsOfEachKeeper();
await jobsWithPolicies();
await jobOnNomad(nomad);
await trackedSessions();
const fire = await agentSessions();
const toldOf = () => (existsSync(`${HOME}/told.jsonl`) ? readFileSync(`${HOME}/told.jsonl`, "utf8") : "");
await until(() => toldOf().includes("tracked-footer"));
lifesign("daemon", "stop");
await newsThatNobodyHasRead(fire);

// SQLite's own log is folded in, to keep the copy small. Git cannot keep a FIFO, and a dead keeper's says nothing.
for (const file of ["lifesign.db", "notify/outbox.db"])
  new Database(join(HOME, file)).exec("PRAGMA wal_checkpoint(TRUNCATE)").close();
cpSync(HOME, target, {
  recursive: true,
  filter: (path) => !lstatSync(path).isFIFO() && !/(-wal|-shm|\.jsonl)$/.test(path),
});
process.exit();
