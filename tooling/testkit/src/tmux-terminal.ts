import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./until.js";
import { CLI, type World } from "./world.js";

const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

/** A person's terminal: a shell in a tmux server of its own, which ends with the world. The prompt is `[EXIT CODE]`. */
export class TmuxTerminal {
  readonly #world: World;
  readonly #socket: string;

  private constructor(world: World) {
    this.#world = world;
    this.#socket = join(mkdtempSync(join(world.folder, "tmux-")), "socket");
  }

  /** The shell is `sh`, which neither edits lines nor mends the terminal's settings, and has `lifesign` as a command. */
  static async open(world: World, { columns = 80, rows = 24, cwd = world.folder } = {}): Promise<TmuxTerminal> {
    const terminal = new TmuxTerminal(world);
    const startUp = `${terminal.#socket}.sh`;
    writeFileSync(startUp, `PS1='[$?]'; lifesign() { ${quote(process.execPath)} ${quote(CLI)} "$@"; }`);
    const window = ["-x", String(columns), "-y", String(rows), "-c", cwd];
    terminal.tmux("new", "-d", ...window, "env", "-u", "TMUX", "-u", "TMUX_PANE", `ENV=${startUp}`, "sh", "-i");
    await terminal.shows("[0]");
    return terminal;
  }

  tmux(...args: string[]): string {
    const options = { env: this.#world.env, encoding: "utf8" } as const;
    return execFileSync("tmux", ["-S", this.#socket, "-f", "/dev/null", ...args], options);
  }

  /** The rows without blanks at their ends. `-e` adds colours, and `-S -` the scrollback. */
  screen(...flags: string[]): string {
    return this.tmux("capture-pane", "-p", ...flags).trimEnd();
  }

  /** Expands a tmux format, such as `#{alternate_on}`. */
  tells(format: string): string {
    return this.tmux("display-message", "-p", format).trim();
  }

  /** Keys by tmux's names for them. Any other word is typed. */
  press(...keys: string[]): void {
    this.tmux("send-keys", ...keys);
  }

  enter(line: string): void {
    this.tmux("send-keys", "-l", line);
    this.press("Enter");
  }

  resize(columns: number, rows: number): void {
    this.tmux("resize-window", "-x", String(columns), "-y", String(rows));
  }

  async shows(wanted: string | RegExp): Promise<void> {
    const matches = (text: string) => (typeof wanted === "string" ? text.includes(wanted) : wanted.test(text));
    await until(`${wanted} on the screen`, () => matches(this.screen("-J"))).catch((error: Error) => {
      throw new Error(`${error.message} It shows:\n${this.screen()}`);
    });
  }
}
