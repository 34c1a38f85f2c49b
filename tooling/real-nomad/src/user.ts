import { World } from "@lifesign/testkit";
import { eventually } from "./eventually.js";

/** Someone with a state folder of their own. */
export class User extends World {
  submit(script: string, ...flags: string[]): Promise<string> {
    return this.run(script, "--on", "nomad", ...flags);
  }

  /** The sessions of a job, from the attempt with this id on, once there are `count` and all but the last have ended. */
  async attempts(id: string, count: number): Promise<Record<string, unknown>[]> {
    const sessions = [];
    for (let next = id; sessions.length < count; next = String(sessions.at(-1)?.restartedAs))
      sessions.push(await this.sees(next, sessions.length < count - 1 ? { state: "ended" } : {}));
    return sessions;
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
