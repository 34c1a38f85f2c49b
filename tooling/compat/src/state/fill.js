// Usage: node fill.js TARGET, within the namespaces of make-state.js, whose end also ends what this leaves running.
import { deepStrictEqual } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { extname, join } from "node:path";
import { readStatus } from "@lifesign/notify";
import Database from "@lifesign/sqlite";
import { agentSessions } from "./agents.js";
import { writeHermesStore } from "./hermes.js";
import { nomadIsReady, startNomad } from "./nomad.js";
import { NOMAD_ADDRESS, USER } from "./places.js";
import { startTelegram, TELEGRAM_PORT } from "./telegram.js";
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

/** Nothing listens at the pager's address, so its notifications stay queued. The kept settings lack these channels. */
const CHANNELS_WITH_ADDRESSES = `
[notify.chat]
type = "telegram"
url = "http://127.0.0.1:${TELEGRAM_PORT}"
token = "1:made-up"
chatId = -1
on = ["timed-out"]

[notify.pager]
type = "webhook"
url = "http://127.0.0.1:18080"
on = ["killed"]
`;

const PROJECT = `[services.migrate]
command = "true"

[services.web]
command = "echo up; exec sleep 600"
after = ["migrate"]
readyLog = "up"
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

  writeFileSync(`${SHOP}/lifesign.toml`, PROJECT);
  lifesign("up");
  lifesign("down");

  lifesign("queue", "builds", "--limit", "2", "--pause");
  run("queued", 'echo "$TARGET"', "--queue", "builds", "--cwd", "/", "--env", "TARGET=release");
  run("dependent", "echo second", "--after", "queued", "--cwd", "/");
}

/** These have version 2 of `job.json`, of the pending file or of the stored policy. */
async function jobsWithTerminalsInputAndSchedules() {
  const drawing = String.raw`printf 'old\033[2J\033[2;3Hnew'`;
  lifesign("wait", run("drawn", drawing, "--tty", "--size", "40x5"));
  const input = ["--input", "-", "--stop-signal", "INT", "--cwd", "/"];
  execFileSync("lifesign", ["run", "--name", "fed", ...input, "--", "cat"], { ...options, input: "kept input\n" });
  lifesign("wait", "fed");

  // It is run once by hand and then stopped, so that no later test meets a run that is due.
  run("nightly", "true", "--cron", "0 3 29 2 *", "--timezone", "Europe/Berlin", "--cwd", "/");
  const extraRun = lifesign("restart", "nightly");
  await until(() => show(extraRun).outcome === "succeeded" && show("nightly").state === "queued");
  lifesign("stop", "nightly");

  lifesign("queue", "later", "--pause");
  const umask = process.umask(0o027);
  run("queued-tty", "[ -t 0 ] && umask", "--queue", "later", "--tty", "--cwd", "/");
  process.umask(umask);
}

/** One whose result and log have been downloaded, one that still runs, and one that waits to be submitted. */
async function jobsOnNomad() {
  await until(nomadIsReady);
  Object.assign(env, { NOMAD_ADDR: NOMAD_ADDRESS, NOMAD_TOKEN: "made-up-token" });
  const ended = run("placed", "echo far away; exit 5", "--on", "nomad");
  mayFail("wait", ended);
  lifesign("logs", ended);
  await until(() => readdirSync(`${HOME}/nomad/owed`).length === 0);
  lifesign("wait", run("placed-live", "echo so far; exec sleep 600", "--on", "nomad"), "--for", "log:so far");
  lifesign("queue", "frames", "--pause");
  run("unsent", 'echo "$FRAME"', "--on", "nomad", "--queue", "frames", "--env", "FRAME=frame-17", "--timeout", "1h");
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

/** A result that is only in a keeper's files, and events that are only in the spool. @param {Awaited<ReturnType<typeof agentSessions>>} agents */
async function newsThatNobodyHasRead({ waiting, working }) {
  const id = run("unseen", "until [ -e go ]; do sleep 0.05; done; echo late; exit 7");
  writeFileSync(`${SHOP}/go`, "");
  await until(() => existsSync(`${HOME}/jobs/${id}/exit.json`));
  const database = new Database(`${HOME}/lifesign.db`);
  database.exec("BEGIN IMMEDIATE");
  await waiting("UserPromptSubmit", { prompt: "This prompt waited in the spool" });
  database.exec("ROLLBACK").close();
  await working("PreToolUse", { tool_name: "Bash" });
  deepStrictEqual(readdirSync(`${HOME}/spool`).map(extname).sort(), [".call", ".json"]);
}

install();
configure(SETTINGS + CHANNELS_WITH_ADDRESSES);
startNomad();
startTelegram();
await signIn();
jobsOfEachKeeper();
await jobsWithPolicies();
await jobsWithTerminalsInputAndSchedules();
await jobsOnNomad();
await trackedSessions();
mirroredSession();
const agents = await agentSessions();
const toldOf = () => (existsSync(`${HOME}/told.jsonl`) ? readFileSync(`${HOME}/told.jsonl`, "utf8") : "");
await until(() => toldOf().includes("tracked-footer"));
await until(() => readStatus(`${HOME}/notify/outbox.db`).some(({ queued, failure }) => queued === 2 && failure));
await until(() => readStatus(`${HOME}/notify/outbox.db`).some(({ chatMove, delivered }) => chatMove && delivered));
lifesign("daemon", "stop");
configure(SETTINGS);
await newsThatNobodyHasRead(agents);

// SQLite's own log is folded in, to keep the copy small. Git cannot keep a FIFO, and a dead keeper's says nothing.
for (const file of ["lifesign.db", "notify/outbox.db", "usage.db"])
  new Database(join(HOME, file)).exec("PRAGMA wal_checkpoint(TRUNCATE)").close();
cpSync(HOME, target, {
  recursive: true,
  filter: (path) => !lstatSync(path).isFIFO() && !/(-wal|-shm|\.jsonl)$/.test(path),
});
process.exit();
