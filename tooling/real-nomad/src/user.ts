import { World } from "@lifesign/testkit";
import { eventually } from "./eventually.js";

/** Someone with a state folder of their own. */
export class User extends World {
  submit(script: string, ...flags: string[]): Promise<string> {
    return this.run(script, "--on", "nomad", ...flags);
  }

  /** As `reaches`, at a cluster's pace. */
  async sees(ref: string, wanted: Record<string, unknown>): Promise<Record<string, unknown>> {
    let session: Record<string, unknown> = {};
    const matches = async () => {
      session = await this.json("show", ref);
      const fits = ([key, value]: [string, unknown]) =>
        value instanceof RegExp ? value.test(String(session[key])) : session[key] === value;
      if (Object.entries(wanted).every(fits)) return true;
      if (session.state === "ended") throw new Error("It has ended, which is final.");
      return false;
    };
    await eventually(`${ref} to change`, matches).catch((error: Error) => {
      throw new Error(
        `${error.message} Wanted ${Object.entries(wanted).join("; ")}, but it is ${JSON.stringify(session)}`,
      );
    });
    return session;
  }
}
