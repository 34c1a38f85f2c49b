import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startProcess } from "./processes.js";
import { until } from "./until.js";
import { CLI, type World } from "./world.js";

/** Runs each numbered script that appears in its mailbox through two shells, as an agent runs hooks and tools. */
const LOOP = `
echo $$ > "$1/pid"; n=0
while :; do
  if [ -e "$1/$n.sh" ]; then
    sh -c 'sh "$0"; exit $?' "$1/$n.sh" > "$1/$n.out" 2>&1; echo $? > "$1/code"; mv "$1/code" "$1/$n.code"; n=$((n + 1))
  elif [ -e "$1/background.sh" ]; then mv "$1/background.sh" "$1/started.sh"; sh "$1/started.sh" &
  else sleep 0.03; fi
done`;

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** A long-lived process named `claude`, with a transcript, that fires real hooks when a test tells it to. */
export class StandInAgent {
  /** Runs the agent. A test can start it in its own way, as a job or in a pane, instead of calling `start`. */
  readonly argv: string[];
  readonly #mailbox: string;
  #sent = 0;

  constructor(
    private readonly world: World,
    public conversationId: string = randomUUID(),
  ) {
    this.#mailbox = join(world.folder, `mailbox-${randomUUID()}`);
    mkdirSync(this.#mailbox);
    symlinkSync(
      execFileSync("sh", ["-c", "command -v sh"], { encoding: "utf8" }).trim(),
      join(this.#mailbox, "claude"),
    );
    writeFileSync(join(this.#mailbox, "loop"), LOOP);
    this.argv = [join(this.#mailbox, "claude"), join(this.#mailbox, "loop"), this.#mailbox];
  }

  get transcript(): string {
    return join(this.world.folder, ".claude", "projects", "demo", `${this.conversationId}.jsonl`);
  }

  start(env: Record<string, string> = {}): this {
    const [program = "", ...args] = this.argv;
    startProcess(program, args, { cwd: this.world.folder, env: { ...this.world.env, ...env } });
    return this;
  }

  pid(): Promise<number> {
    const path = join(this.#mailbox, "pid");
    return until("the agent to start", () => existsSync(path) && Number(readFileSync(path, "utf8")));
  }

  addToTranscript(entry: object): void {
    mkdirSync(dirname(this.transcript), { recursive: true });
    appendFileSync(this.transcript, `${JSON.stringify({ sessionId: this.conversationId, ...entry })}\n`);
  }

  /** Runs the command from within the agent. */
  cli(args: string[], input = ""): Promise<{ code: number; output: string }> {
    const file = join(this.#mailbox, `${this.#sent}.in`);
    writeFileSync(file, input);
    return this.shell(`${[process.execPath, CLI, ...args].map(quote).join(" ")} < ${quote(file)}; exit $?`);
  }

  /** Runs a script from within the agent, as its shell tool does. */
  async shell(script: string): Promise<{ code: number; output: string }> {
    const base = join(this.#mailbox, String(this.#sent++));
    writeFileSync(`${base}.draft`, script);
    renameSync(`${base}.draft`, `${base}.sh`);
    await until(`the agent to run ${script}`, () => existsSync(`${base}.code`));
    return { code: Number(readFileSync(`${base}.code`, "utf8")), output: readFileSync(`${base}.out`, "utf8") };
  }

  /** Starts a script as the agent's own child, as it does a task in the background. */
  startInBackground(script: string): void {
    writeFileSync(join(this.#mailbox, "background.draft"), script);
    renameSync(join(this.#mailbox, "background.draft"), join(this.#mailbox, "background.sh"));
  }

  /** Fires a Claude Code hook, which must be silent and exit 0. */
  async fire(event: string, fields: object = {}): Promise<void> {
    if (!existsSync(this.transcript)) this.addToTranscript({ type: "user" });
    const common = { session_id: this.conversationId, cwd: this.world.folder, transcript_path: this.transcript };
    const { code, output } = await this.cli(
      ["hook", "claude"],
      JSON.stringify({ ...common, hook_event_name: event, ...fields }),
    );
    if (code !== 0 || output !== "") throw new Error(`The ${event} hook exited with ${code} and printed: ${output}`);
  }
}
