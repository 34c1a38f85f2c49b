import { join } from "node:path";
import { fixture } from "./builds.js";

/** What a test does with a supervisor in a scratch folder, on any system. */
export abstract class BaseRig {
  abstract readonly folder: string;
  abstract readonly options;
  abstract readonly supervisor;

  /** The options that start a script, or an argv. */
  abstract recipe(script: string | string[], options?);

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  start(script: string | string[], options = {}) {
    return this.supervisor.start(this.recipe(script, options));
  }

  async end(job) {
    return (await this.supervisor.wait(job)).report;
  }

  async run(script: string | string[], options = {}) {
    const job = await this.start(script, options);
    return { job, report: await this.end(job), stdout: (await this.bytes(job, "stdout")).toString() };
  }

  async bytes(job, stream?): Promise<Buffer> {
    const pieces = [];
    for await (const item of this.supervisor.log(job.id).read({ stream })) {
      if (item.type === "chunk") pieces.push(Buffer.from(item.bytes));
    }
    return Buffer.concat(pieces);
  }

  /** The argv of a program that calls one method of the built package on this rig's jobs. */
  caller(method: string, ...args: unknown[]): string[] {
    return [process.execPath, fixture("call.mjs"), JSON.stringify([this.options, method, args])];
  }
}
