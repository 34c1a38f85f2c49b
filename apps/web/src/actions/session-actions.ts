import { ApiError, type Session } from "@lifesign/client";
import { rowTitle, statusText } from "@lifesign/format";
import type { Action, Question } from "./action.js";

const ask = (verb: string, session: Session, cost: string): Question => ({
  title: `${verb} ${rowTitle(session)} (${session.id})?`,
  cost,
});

const acknowledge: Action<Session> = {
  label: "Acknowledge",
  progress: "Acknowledging",
  icon: "check",
  prominent: true,
  offered: ({ activity, openFailure }) => activity === "done" || openFailure,
  plan: (session, client) => ({
    async perform(options) {
      await client.acknowledge(session.id, options);
      return { announcement: `Acknowledged ${rowTitle(session)}.` };
    },
  }),
};

/** A restart acts on the job's latest attempt, which need not be the one that the person chose. */
function costOfRestart(chosen: Session, latest: Session): string | undefined {
  const stopsIt = "It is stopped first, then started again as a new session.";
  if (latest.id === chosen.id) return latest.state === "ended" ? undefined : stopsIt;
  // The failed run of a schedule or a watch stays open while the next one only waits.
  if (chosen.openFailure && latest.state === "queued") return undefined;
  const replaced = `The attempt ${chosen.id} has been replaced by ${latest.id}`;
  return latest.state === "ended"
    ? `${replaced}, which has ended: ${statusText(latest)}. This runs the job once more.`
    : `${replaced}, which is ${latest.state}. ${stopsIt}`;
}

const restart: Action<Session> = {
  label: "Restart",
  progress: "Restarting",
  icon: "restart",
  offered: ({ kind }) => kind === "job",
  async plan(chosen, client, options) {
    const latest = await client.latestAttempt(chosen.id, options);
    const cost = costOfRestart(chosen, latest);
    return {
      question: cost ? ask("Restart", latest, cost) : undefined,
      async perform(options) {
        const { id } = await client.restart(latest.id, { ifLatest: true }, options);
        return { announcement: `Restarted ${rowTitle(chosen)}.`, successor: id };
      },
    };
  },
};

const stop: Action<Session> = {
  label: "Stop",
  progress: "Stopping",
  icon: "stop",
  offered: ({ state, source, leftovers }) => (state !== "ended" || leftovers !== null) && !source?.mirrored,
  plan: (session, client) => ({
    question: ask(
      "Stop",
      session,
      session.state === "queued"
        ? "It will not be started."
        : "Each of its processes gets SIGTERM, and SIGKILL if it is still there after the grace.",
    ),
    async perform(options) {
      const { verdict, problem, session: after } = await client.stop(session.id, {}, options);
      if (verdict !== "stopped") throw new ApiError("NOT_CONFIRMED", problem ?? "Its end was not confirmed.");
      const name = rowTitle(session);
      if (session.leftovers) return { announcement: `Stopped what ${name} had left running.` };
      // The verdict only says that its processes are gone. It may have ended by itself before the stop came.
      const wasStopped = after.outcome === "stopped";
      return { announcement: wasStopped ? `Stopped ${name}.` : `${name} has ended: ${statusText(after)}.` };
    },
  }),
};

function costOfRemoval({ state, kind }: Session): string {
  const loss = `Its record${kind === "job" ? " and its log are" : " is"} deleted for good.`;
  return state === "ended" ? loss : `It may still be running, and this does not stop it. ${loss}`;
}

const remove: Action<Session> = {
  label: "Remove",
  progress: "Removing",
  icon: "remove",
  offered: ({ state, kind, leftovers }) =>
    (state === "ended" && !leftovers) || state === "unknown" || kind === "tracked",
  plan: (session, client) => ({
    question: ask("Remove", session, costOfRemoval(session)),
    async perform(options) {
      await client.remove(session.id, { force: session.state === "unknown" }, options);
      return { announcement: `Removed ${rowTitle(session)}.`, successor: "" };
    },
  }),
};

export const SESSION_ACTIONS = [restart, stop, remove, acknowledge];
