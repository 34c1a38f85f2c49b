import { ApiError, type Queue } from "@lifesign/client";
import { count } from "../words/text.js";
import type { Action } from "./action.js";

const retry: Action<Queue> = {
  label: "Retry failed",
  progress: "Retrying",
  icon: "restart",
  prominent: true,
  offered: ({ failed }) => failed > 0,
  plan: ({ name }, client) => ({
    async perform(options) {
      const { restarted, failed } = await client.restartFailures({ queue: name }, options);
      const announcement = `Restarted ${count(restarted.length, "job")} of ${name}.`;
      if (!failed[0]) return { announcement };
      const refusal = `${count(failed.length, "job")} could not be restarted. ${failed[0].message}`;
      throw new ApiError(failed[0].code, `${announcement} ${refusal}`);
    },
  }),
};

const setPaused =
  (paused: boolean): Action<Queue>["plan"] =>
  ({ name }, client) => ({
    async perform(options) {
      await client.setQueue({ name, paused }, options);
      return { announcement: `${paused ? "Paused" : "Resumed"} ${name}.` };
    },
  });

const pause: Action<Queue> = {
  label: "Pause",
  progress: "Pausing",
  icon: "pause",
  prominent: true,
  offered: ({ paused }) => !paused,
  plan: setPaused(true),
};

const resume: Action<Queue> = {
  label: "Resume",
  progress: "Resuming",
  icon: "play",
  prominent: true,
  offered: ({ paused }) => paused,
  plan: setPaused(false),
};

export const QUEUE_ACTIONS = [retry, pause, resume];
