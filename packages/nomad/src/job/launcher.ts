import type { CheckedOptions } from "./job.js";

// Nomad rewrites a task's arguments and environment: it interpolates `${...}` and `%{...}`, and normalises Unicode in
// arguments. It also starts a task again when a client loses track of it, and when an operator moves it. So the task
// is a few lines of sh that guard against a second run and then become the command, which leaves its exit result its own.

/** Where the launcher says why it did not become the command, within the allocation's folder. */
export const NOTE_PATH = "alloc/lifesign-note";
/** The launcher's exit code when it writes a note. */
export const NOTED_EXIT_CODE = 127;
export const NOTES = ["again", "cwd", "exec"] as const;
export type LauncherNote = (typeof NOTES)[number];

/** Added to the name of a job that has started, so that the launcher refuses to run it again. */
export const SEALED_SUFFIX = "-begun";

/** Linux takes at most 128 kB in one variable, and a character has up to four bytes. */
const PIECES = /.{1,30000}/gsu;

/** One word of sh, in which no `$` touches a `{`. */
const quote = (text: string) => `'${text.replaceAll("'", "'\\''").replaceAll("${", () => "$''{")}'`;

function scriptFor({ command, cwd, env }: CheckedOptions): string {
  return [
    'lifesign_dir="$NOMAD_ALLOC_DIR" lifesign_step=again',
    `trap 'echo $lifesign_step >> "$lifesign_dir/../${NOTE_PATH}"; exit ${NOTED_EXIT_CODE}' EXIT`,
    `case $NOMAD_JOB_NAME in *${SEALED_SUFFIX}) exit; esac`,
    // Nomad carries the data folder over to an allocation that replaces this one.
    '[ ! -e "$lifesign_dir/data/lifesign-began" ] || exit',
    "lifesign_step=exec",
    'true > "$lifesign_dir/data/lifesign-began" || exit',
    ...(cwd === null ? [] : [`cd ${quote(cwd)} || { lifesign_step=cwd; exit; }`]),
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
