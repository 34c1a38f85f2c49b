// Usage: node main.js FOLDER COMMAND...
// The agent's terminal belongs to its keeper, not to this app. So the app can quit or crash at any time, and its next
// start finds the same agent, with the screen as it is by then.
import { openSupervisor } from "@lifesign/supervisor";
import { attach, readScreen } from "@lifesign/terminal";

const [directory, ...command] = process.argv.slice(2);
if (!directory || command.length === 0) {
  console.error("Usage: node main.js FOLDER COMMAND...");
  process.exit(2);
}
const supervisor = openSupervisor({ directory });

/** A job is removed only once the user has seen how it ended, so one that ended while the app was closed is still here. */
function findAgent() {
  const { jobs, unreadable } = supervisor.list();
  // A record that cannot be read may be that of a live agent, and a second one would edit the same files.
  if (unreadable.length > 0) throw new Error(`A job's record in ${directory} cannot be read.`);
  return jobs[0];
}

const size = process.stdout.isTTY ? { columns: process.stdout.columns, rows: process.stdout.rows } : undefined;
const agent = findAgent() ?? (await supervisor.start({ command, tty: true, size }));

// An app with a window would pass `followScreen` to xterm.js here, and its keys to `sendInput`.
if (process.stdin.isTTY && process.stdout.isTTY) {
  // The terminal closes a moment before the keeper records the end.
  if ((await attach(supervisor, agent)) === "closed")
    await supervisor.wait(agent, { signal: AbortSignal.timeout(5_000) }).catch((error) => {
      if (error.name !== "TimeoutError") throw error;
    });
} else process.stdout.write((await readScreen(supervisor, agent)).text);

const { state, outcome, reason } = supervisor.verdict(agent);
console.log(`Agent ${outcome ?? state}. ${reason}`);
if (state === "ended") {
  supervisor.remove(agent);
  process.exitCode = outcome === "succeeded" ? 0 : 1;
}
supervisor.close();
