import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { nativeProgram } from "@lifesign/internal/native-program";
import { cleanEnvironment, isAlive, scratchFolder, until } from "@lifesign/testkit";
import { onTestFinished } from "vitest";
import { openSupervisor } from "../../src/index.js";
import { BaseRig } from "../base-rig.js";
import { BUILT_KEEPERS } from "../builds.js";

export const KEEPER = nativeProgram(BUILT_KEEPERS, "lifesign-keeper");

/** A grace or a timeout that no test outlasts. */
export const LONG_MS = 600_000;

/** The argv that runs a script. */
export const node = (script: string, ...args: string[]) => [process.execPath, "-e", script, "--", ...args];

/** A script that writes its PID to a file, and then runs until it is ended by force. */
export const stubborn = (file = "ready") =>
  `process.on("SIGBREAK", () => {}); fs.writeFileSync("${file}", String(process.pid)); setInterval(() => {}, 1e6);`;

/** A script that starts another as far from itself as Node can: detached, without the job's mark or its output. */
export const leaveBehind = (script: string) =>
  `child_process.spawn(process.execPath, ["-e", ${JSON.stringify(script)}], { detached: true, stdio: "ignore", env: {} }).unref();`;

/** A supervisor in a scratch folder. */
export class WindowsRig extends BaseRig {
  readonly folder = scratchFolder();
  readonly env = cleanEnvironment(this.folder);
  readonly options;
  readonly supervisor;

  constructor(directory = "jobs") {
    super();
    this.options = { directory: this.path(directory), keeperDirectory: BUILT_KEEPERS };
    this.supervisor = openSupervisor(this.options);
    onTestFinished(async () => {
      await this.supervisor.stopAll({}, { graceMs: 0 });
      const keepers = this.supervisor.list().jobs.filter((job) => job.keeperKind === "native");
      await until("the keepers to exit", () => !keepers.some((job) => isAlive(job.keeper.pid)));
    });
  }

  fileOf(job, name: string): string {
    return join(this.options.directory, job.id, name);
  }

  pidIn(name: string): Promise<number> {
    return until(
      `a PID in ${name}`,
      () => existsSync(this.path(name)) && Number(readFileSync(this.path(name), "utf8")),
    );
  }

  /** The options that start a script for Node, or an argv. */
  recipe(script: string | string[], options = {}) {
    return { command: typeof script === "string" ? node(script) : script, cwd: this.folder, env: this.env, ...options };
  }

  shows(job, text: string) {
    return until(`${JSON.stringify(text)} in the log`, async () => (await this.bytes(job)).includes(text));
  }
}
