// Usage: node fill.js TARGET, within the namespaces of make-state.js, whose end also ends what this leaves running.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { readStatus } from "@lifesign/notify";
import Database from "@lifesign/sqlite";
import { writeHermesStore } from "./hermes.js";
import { nomadIsReady, startNomad } from "./nomad.js";
import { NOMAD_ADDRESS, USER } from "./places.js";
import { env, HOME, install, lifesign, mayFail, options, run, SHOP, show, until } from "./user.js";

const [target] = process.argv.slice(2);
if (!target || hostname() !== "example") throw new Error("Run make-state.js, which starts this.");

/** The age limit keeps the sessions from expiring under later tests. */
const SETTINGS = `[agents]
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

/** Nothing listens there, so its notifications stay queued. The kept settings lack it, and so name no address. */
const DEAD_CHANNEL = `
[notify.pager]
type = "webhook"
url = "http://127.0.0.1:18080"
on = ["killed"]
`;

/** @param {string} text */
const configure = (text) => writeFileSync(`${HOME}/config.toml`, text, { mode: 0o600 });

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

/** One whose result and log are home, and one that still runs, for which the token is kept. */
async function jobsOnNomad() {
  await until(nomadIsReady);
  Object.assign(env, { NOMAD_ADDR: NOMAD_ADDRESS, NOMAD_TOKEN: "made-up-token" });
  const ended = run("placed", "echo far away; exit 5", "--on", "nomad");
  mayFail("wait", ended);
  lifesign("logs", ended);
  await until(() => readdirSync(`${HOME}/nomad/owed`).length === 0);
  lifesign("wait", run("placed-live", "echo so far; exec sleep 600", "--on", "nomad"), "--for", "log:so far");
  for (const name of ["NOMAD_ADDR", "NOMAD_TOKEN"]) Reflect.deleteProperty(env, name);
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

function mirroredSession() {
  writeHermesStore(USER);
  lifesign("mirror", "hermes");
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
configure(SETTINGS + DEAD_CHANNEL);
startNomad();
await signIn();
jobsOfEachKeeper();
await jobsWithPolicies();
await jobsOnNomad();
await trackedSessions();
mirroredSession();
const fire = await agentSessions();
const toldOf = () => (existsSync(`${HOME}/told.jsonl`) ? readFileSync(`${HOME}/told.jsonl`, "utf8") : "");
await until(() => toldOf().includes("tracked-footer"));
await until(() => readStatus(`${HOME}/notify/outbox.db`).some(({ queued, failure }) => queued === 2 && failure));
lifesign("daemon", "stop");
configure(SETTINGS);
await newsThatNobodyHasRead(fire);

// SQLite's own log is folded in, to keep the copy small. Git cannot keep a FIFO, and a dead keeper's says nothing.
for (const file of ["lifesign.db", "notify/outbox.db"])
  new Database(join(HOME, file)).exec("PRAGMA wal_checkpoint(TRUNCATE)").close();
cpSync(HOME, target, {
  recursive: true,
  filter: (path) => !lstatSync(path).isFIFO() && !/(-wal|-shm|\.jsonl)$/.test(path),
});
process.exit();
