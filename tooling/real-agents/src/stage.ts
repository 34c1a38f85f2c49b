import { execFile } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { CLI, until, World } from "@lifesign/testkit";
import { onTestFinished } from "vitest";
import { type Script, startMockModel } from "./mock-model.js";
import { PROFILES, type Profile } from "./profiles.js";

type Fields = Record<string, unknown>;

/** The agents take tens of seconds to start on a busy machine. */
const PATIENCE_MS = 120_000;

/** One real agent in a private tmux, with a home of its own, a mock model, and as a rule lifesign's hooks. */
export class Stage {
  readonly profile: Profile;
  /** lifesign's name for the agent, and its command. */
  readonly kind: string;
  readonly world = new World({ SHELL: "/bin/sh", LIFESIGN_FIND_AGENTS: "1" });
  readonly project = join(this.world.folder, "shop");
  /** The conversation in each request that reached the model. */
  requests: string[] = [];

  private constructor(kind: keyof typeof PROFILES) {
    this.profile = PROFILES[kind];
    this.kind = this.profile.kind ?? kind;
  }

  static async open(kind: keyof typeof PROFILES, { hooks = true, script = {} as Script } = {}): Promise<Stage> {
    if (!process.env.AGENT_PROGRAMS || Object.keys(networkInterfaces()).join() !== "lo") {
      throw new Error("The agents must not reach the network. Start this suite with `npm run test:agents`.");
    }
    const stage = new Stage(kind);
    const { world, profile, project } = stage;
    const model = await startMockModel({ tool: profile.shell("sh job.sh"), hang: "hang", fail: "fail", ...script });
    onTestFinished(() => model.close());
    stage.requests = model.requests;
    const { files, env } = profile.configure(model.url, project);
    // Agents keep sockets named for their PID in the temporary folder, where they could meet the user's own.
    const temporary = join(world.folder, "tmp");
    mkdirSync(temporary, { mode: 0o700 });
    Object.assign(world.env, env, { TMPDIR: temporary, XDG_RUNTIME_DIR: temporary, CLAUDE_CODE_TMPDIR: temporary });
    const bin = join(world.folder, "bin");
    mkdirSync(bin);
    symlinkSync(process.env.AGENT_NODE ?? process.execPath, join(bin, "node"));
    if (profile.program) symlinkSync(join(process.env.AGENT_PROGRAMS, "..", profile.program), join(bin, stage.kind));
    world.env.PATH = `${bin}:${process.env.AGENT_PROGRAMS}:${process.env.PATH}`;
    const job = "touch started; until [ -e finish ]; do sleep 0.1; done";
    for (const [name, content] of Object.entries({ ...files, "shop/job.sh": job })) {
      const file = join(world.folder, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
    }
    if (hooks) await world.ok("setup", stage.kind);
    await stage.tmux("new", "-d", "-x", "130", "-y", "40", "sh");
    await stage.tmux("set", "-g", "remain-on-exit", "on");
    return stage;
  }

  async tmux(...args: string[]): Promise<string> {
    const socket = ["-S", join(this.world.folder, "tmux"), "-f", "/dev/null"];
    return (await promisify(execFile)("tmux", [...socket, ...args], { env: this.world.env })).stdout;
  }

  screen = () => this.tmux("capture-pane", "-p");

  /** Like `until`, with the screen and lifesign's sessions in the failure. */
  async until<T>(what: string, check: () => T | Promise<T>) {
    const paced = async () => (await check()) || (await sleep(200, undefined));
    return until(what, paced, PATIENCE_MS).catch(async (error: Error) => {
      throw new Error(`${error.message}\n${await this.screen()}\n${await this.world.ok("ls", "--all", "--json")}`);
    });
  }

  sees = (pattern: RegExp) => this.until(`${pattern} on the screen`, async () => pattern.test(await this.screen()));

  async sessions(): Promise<Fields[]> {
    return (await this.world.json("ls", "--all")).sessions as Fields[];
  }

  /** Waits until some session has these fields, and gives it. */
  reaches(wanted: Fields) {
    const matches = (session: Fields) => Object.entries(wanted).every(([key, value]) => session[key] === value);
    return this.until(JSON.stringify(wanted), async () => (await this.sessions()).find(matches)) as Promise<Fields>;
  }

  /** Runs a command in a new window, and waits until the agent takes a prompt. */
  async launch(command: string[], cwd = this.project): Promise<void> {
    // Through a shell that stays, as in a terminal.
    await this.tmux("new-window", "-c", cwd, "sh", "-c", '"$@"; exec sleep 600', "sh", ...command);
    await this.sees(this.profile.ready);
    if (!/Hooks need review/.test(await this.screen())) return;
    await this.tmux("send-keys", "Down");
    await this.sees(/› 2\. Trust all/);
    await this.press("Enter", /Hooks need review/);
    await this.sees(this.profile.ready);
  }

  resume = (id: unknown) => this.launch([process.execPath, CLI, "resume", String(id)], this.world.folder);

  /** Presses a key until something leaves the screen, because a dialog ignores keys in its first moments. */
  async press(key: string, dialog: RegExp): Promise<void> {
    await this.sees(dialog);
    await this.repeat([key], async () => !dialog.test(await this.screen()));
  }

  /** Types a prompt, and waits until the model has it. An Enter close behind the text is taken for part of a paste. */
  async say(prompt: string): Promise<void> {
    await this.until("the prompt to be typed", async () => {
      await this.tmux("send-keys", "C-u");
      await this.tmux("send-keys", "-l", prompt);
      return this.within(5000, async () => (await this.screen()).includes(prompt));
    });
    await this.repeat(["Enter"], () => this.requests.some((request) => request.includes(prompt)));
  }

  /** Sends keys again every few seconds until they have their effect. */
  async repeat(keys: string[], done: () => boolean | Promise<boolean>): Promise<void> {
    await this.until(`${keys} to take effect`, async () => {
      for (const key of keys) await sleep(400).then(() => this.tmux("send-keys", key));
      return this.within(6000, done);
    });
  }

  /** The tool call runs for as long as it is held. */
  holdTool(held: boolean): void {
    rmSync(join(this.project, held ? "finish" : "started"), { force: true });
    if (!held) writeFileSync(join(this.project, "finish"), "");
  }

  async within(ms: number, check: () => boolean | Promise<boolean>): Promise<boolean> {
    for (const deadline = Date.now() + ms; Date.now() < deadline; await sleep(200)) if (await check()) return true;
    return false;
  }
}
