import type { CheckedOptions } from "./job.js";

// Nomad rewrites a task's arguments and environment: it interpolates `${...}` and `%{...}`, and normalises Unicode in
// arguments. It also starts a task again when a client loses track of it, and when an operator moves it. So the task
// is a few lines of sh that guard against a second run and then become the command, which leaves its exit result its own.

/** Where the launcher says why it did not become the command, within the allocation's folder. */
export const NOTE_PATH = "alloc/lifesign-note";
/** The launcher's exit code when it writes a note. */
export const NOTED_EXIT_CODE = 127;
export const NOTES = ["again", "cwd", "exec"] as const;

/** For a job with a timeout: the line "armed" from its start on, and then "fired" if its time ran out. */
export const TIMER_PATH = "alloc/lifesign-timer";

/** Ends the name of a sealed job. The launcher then runs it only in the allocation whose id comes just before. */
export const SEALED_SUFFIX = "-begun";

/** Linux takes at most 128 kB in one variable, and a character has up to four bytes. */
const PIECES = /.{1,30000}/gsu;

/** One word of sh, in which no `$` touches a `{`. */
const quote = (text: string) => `'${text.replaceAll("'", "'\\''").replaceAll("${", () => "$''{")}'`;

/** POSIX promises only whole seconds. */
const sleepFor = (ms: number) => `command -p sleep ${ms / 1000} || command -p sleep ${Math.ceil(ms / 1000)}`;

/**
 * Nomad 1.11 has no timeout, so a background shell keeps one. It stays in the task's process group, which keeps that id
 * from being reused, and has Nomad kill it when the command exits. It is no child of the command, which might wait for it.
 */
function timerFor(timeoutMs: number, graceMs: number): string[] {
  const file = `"$lifesign_dir/../${TIMER_PATH}"`;
  const steps = [
    "trap '' HUP INT QUIT TERM USR1 USR2",
    `${sleepFor(timeoutMs)} || exit`,
    "kill -0 $$ || exit",
    `echo fired >> ${file}`,
    "kill -s TERM -- -$$",
    "kill -s CONT -- -$$",
    sleepFor(graceMs),
    "kill -s KILL -- -$$",
  ];
  return [`echo armed > ${file} || exit`, `( (${steps.join("; ")}) </dev/null >/dev/null 2>&1 & )`];
}

function scriptFor({ command, cwd, env, timeoutMs, graceMs }: CheckedOptions): string {
  return [
    'lifesign_dir="$NOMAD_ALLOC_DIR" lifesign_step=again',
    `trap 'echo $lifesign_step >> "$lifesign_dir/../${NOTE_PATH}"; exit ${NOTED_EXIT_CODE}' EXIT`,
    `case $NOMAD_JOB_NAME in *-"$NOMAD_ALLOC_ID"${SEALED_SUFFIX}) ;; *${SEALED_SUFFIX}) exit; esac`,
    // Nomad carries the data folder over to an allocation that replaces this one.
    '[ ! -e "$lifesign_dir/data/lifesign-began" ] || exit',
    "lifesign_step=exec",
    'true > "$lifesign_dir/data/lifesign-began" || exit',
    ...(cwd === null ? [] : [`cd ${quote(cwd)} || { lifesign_step=cwd; exit; }`]),
    ...(timeoutMs === undefined ? [] : timerFor(timeoutMs, graceMs)),
    // Without this, bash skips the trap when exec fails.
    '[ -z "$BASH_VERSION" ] || shopt -s execfail',
    ...env.map(({ name, value }) => `export ${name}=${quote(value)}`),
    `exec ${command.map(quote).join(" ")}`,
  ].join("\n");
}

/** The script travels in variables: unlike arguments, they are not normalised, logged by the client or shown by `ps`. */
export function launcherFor(options: CheckedOptions): { args: string[]; env: Record<string, string> } {
  const pieces = scriptFor(options).match(PIECES) ?? [];
  const env = Object.fromEntries(pieces.map((piece, index) => [`LIFESIGN_LAUNCH_${index}`, piece]));
  const names = Object.keys(env);
  return { args: ["-c", `eval "unset ${names.join(" ")}; $${names.join("$")}"`], env };
}
