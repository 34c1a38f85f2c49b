import type { RunOptions } from "@lifesign/monitor";
import type { Dice } from "./dice.js";

/** A kind of job, and what is bound to come of it. */
export interface Shape {
  kind: string;
  options: Pick<RunOptions, "command" | "timeoutMs" | "graceMs" | "tty" | "stdin" | "queue" | "delayMs">;
  /** Set for a job that ends without help. */
  endsAs?: string;
  /** The others run until something is done to them. SIGUSR1 makes them exit. */
  whenStopped?: string;
  whenToldToExit?: string;
}

export const OUTPUT = "hello\n";

// Each run signs the ledger with its own PID, its keeper's and its child's, so the model need not ask the product.
const SIGN = 'echo hello; echo $$ $PPID $! >> "$LEDGER/$LIFESIGN_JOB"';
const IDLE = 'read _ <> "$LEDGER/silence"';
/** Long enough that SIGKILL never overtakes a process that obeys SIGTERM. */
const PATIENT_MS = 100_000;

const shell = (...lines: string[]) => ({ command: ["/bin/sh", "-c", lines.join("\n")], graceMs: PATIENT_MS });

/** A job on a terminal outlives its keeper only if it ignores the hangup, and has the same log only without ONLCR. */
const ON_TERMINAL = "trap '' HUP; stty -onlcr";

export const QUEUES = { names: ["first", "second"], limit: 2 };

/** Leaves some of the native keeper's jobs to the daemon, which starts them from a queue or after a delay. */
export function chooseShape(dice: Dice, isNative: boolean): Shape {
  const shape = chooseInput(dice, isNative);
  if (!isNative || shape.kind === "missing" || !dice.oneIn(4)) return shape;
  const wait = dice.oneIn(4) ? { delayMs: 1 + dice.below(50) } : { queue: dice.pick(QUEUES.names) };
  return { ...shape, options: { ...shape.options, ...wait } };
}

/** Gives some of the lasting jobs an open input or, if their keeper has one, a terminal. */
function chooseInput(dice: Dice, hasTerminals: boolean): Shape {
  const shape = choosePlainShape(dice);
  if (shape.endsAs || !dice.oneIn(2)) return shape;
  const { kind, options } = shape;
  if (!hasTerminals || dice.oneIn(3))
    return { ...shape, kind: `${kind}, open input`, options: { ...options, stdin: true } };
  const { command } = shell(ON_TERMINAL, ...options.command.slice(2));
  return { ...shape, kind: `${kind}, terminal`, options: { ...options, command, tty: true } };
}

function choosePlainShape(dice: Dice): Shape {
  const code = dice.pick([0, 0, 1, 7, 124, 125, 137, 143, 255]);
  const exited = `${code === 0 ? "succeeded" : "failed"} ${code}`;
  const signal = dice.pick(["KILL", "TERM", "HUP", "ALRM"]);
  const lasting = (kind: string, prelude: string, whenStopped: string, graceMs = PATIENT_MS): Shape => ({
    kind,
    whenStopped,
    whenToldToExit: exited,
    options: { ...shell(`trap 'exit ${code}' USR1`, prelude, SIGN, IDLE), graceMs },
  });
  const brief: Shape[] = [
    { kind: "exits", options: shell(SIGN, `exit ${code}`), endsAs: exited },
    { kind: "kills itself", options: shell(SIGN, `kill -${signal} $$`), endsAs: `killed SIG${signal}` },
    { kind: "times out", options: { ...shell(SIGN, IDLE), timeoutMs: 30 }, endsAs: "timed-out SIGTERM" },
    { kind: "missing", options: { command: ["/no/such/program"] }, endsAs: "not-started" },
  ];
  return dice.pick(
    dice.oneIn(4)
      ? brief
      : [
          lasting("plain", "", "stopped SIGTERM"),
          lasting("graceful", "trap 'exit 3' TERM", "stopped 3"),
          lasting("has a child", "sleep 900 &", "stopped SIGTERM"),
          lasting("stubborn", "trap '' TERM; setsid sleep 900 &", "stopped SIGKILL", 20),
        ],
  );
}
