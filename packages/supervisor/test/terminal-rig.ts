import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { until } from "@lifesign/testkit";
import { fixture } from "./builds.js";
import { KEEPERS, Rig } from "./rig.js";

/** The keepers that have terminals. */
export const NATIVE = KEEPERS.filter((kind) => !kind.endsWith("portable"));

export class TerminalRig extends Rig {
  terminal(script, options = {}) {
    return this.start(script, { tty: true, ...options });
  }

  shows(job, text) {
    return until(`${JSON.stringify(text)} in the log`, async () => (await this.bytes(job)).includes(text));
  }

  /** A connection, with all that it has been sent. */
  async watch(job, options = {}) {
    const events = [];
    const connection = await this.supervisor.connect(job, { onEvent: (event) => events.push(event), ...options });
    connection.resume();
    const text = () => Buffer.concat(events.flatMap((event) => event.bytes ?? [])).toString();
    const shows = (part) => until(`${JSON.stringify(part)} on the viewer`, () => text().includes(part));
    return { connection, events, text, shows };
  }

  /** Starts a program that prints the next of these texts at each `print`, and notes what its terminal answers. */
  async asker(texts, options = {}) {
    for (const [index, text] of texts.entries()) writeFileSync(this.path(`text-${index}`), text);
    const names = texts.map((_, index) => `text-${index}`);
    const job = await this.terminal([process.execPath, fixture("ask.mjs"), ...names], options);
    await until("the program to listen", () => existsSync(this.path("heard")));
    const heard = () => readFileSync(this.path("heard"), "utf8");
    const hears = (end) => until(`the answer ${JSON.stringify(end)}`, () => heard().endsWith(end) && heard());
    return { job, hears, print: () => this.supervisor.send(job, "!") };
  }
}
