import { ApiError, type Client, type Session } from "@lifesign/client";
import type { IconName } from "../parts/icon.js";

/** Something that a person can do to a session. The daemon has the last word on whether it may be done. */
export interface Action {
  label: string;
  progress: string;
  past: string;
  icon: IconName;
  /** The session is waiting for this action, so its row shows the button's label. */
  prominent?: boolean;
  offered: (session: Session) => boolean;
  /** What the action would lose. If there is anything, the person is asked to confirm. */
  cost?: (session: Session) => string | undefined;
  /** Returns the id of the session that replaces this one, or "" if none does. */
  perform: (client: Client, session: Session) => Promise<string>;
}

const acknowledge: Action = {
  label: "Acknowledge",
  progress: "Acknowledging",
  past: "Acknowledged",
  icon: "check",
  prominent: true,
  offered: ({ activity }) => activity === "done",
  perform: async (client, { id }) => (await client.acknowledge(id)).id,
};

const restart: Action = {
  label: "Restart",
  progress: "Restarting",
  past: "Restarted",
  icon: "restart",
  offered: ({ kind }) => kind === "job",
  cost: ({ state }) => (state === "ended" ? undefined : "It is stopped first, then started again as a new session."),
  perform: async (client, { id }) => (await client.restart(id)).id,
};

const stop: Action = {
  label: "Stop",
  progress: "Stopping",
  past: "Stopped",
  icon: "stop",
  offered: ({ state, source, leftovers }) => (state !== "ended" || leftovers !== null) && !source?.mirrored,
  cost: ({ state }) =>
    state === "queued"
      ? "It will not be started."
      : "Each of its processes gets SIGTERM, and SIGKILL if it is still there after the grace.",
  async perform(client, { id }) {
    const { verdict, problem } = await client.stop(id);
    if (verdict !== "stopped") throw new ApiError("NOT_CONFIRMED", problem ?? "Its end was not confirmed.");
    return id;
  },
};

const remove: Action = {
  label: "Remove",
  progress: "Removing",
  past: "Removed",
  icon: "remove",
  offered: ({ state, kind, leftovers }) =>
    (state === "ended" && !leftovers) || state === "unknown" || kind === "tracked",
  cost({ state, kind }) {
    const loss = `Its record${kind === "job" ? " and its log are" : " is"} deleted for good.`;
    return state === "ended" ? loss : `It may still be running, and this does not stop it. ${loss}`;
  },
  async perform(client, { id, state }) {
    await client.remove(id, { force: state === "unknown" });
    return "";
  },
};

export const ACTIONS = [restart, stop, remove, acknowledge];
