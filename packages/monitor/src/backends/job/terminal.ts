import type { SessionRecord } from "@lifesign/store";
import type { TerminalBackend } from "../../core/backend.js";
import { MonitorError } from "../../core/errors.js";
import type { Parts } from "../../core/parts.js";

/** Loaded on first use, so that commands that do not need it start no later. */
const terminals = () => import("@lifesign/terminal");

const neverStarted = ({ ending }: SessionRecord) => ending?.outcome === "not-started";

export function jobTerminal({ supervisor }: Parts<"supervisor">): TerminalBackend {
  return {
    send: async ({ id }, input, options) => (await terminals()).sendInput(supervisor, id, input, options),
    async screen(record) {
      if (neverStarted(record))
        throw new MonitorError("NOT_RUNNING", `Job ${record.id} never started, so it has no screen.`);
      return (await terminals()).readScreen(supervisor, record.id);
    },
    resize: ({ id }, size) => supervisor.resize(id, size),
    async follow(record) {
      const { id } = record;
      if (neverStarted(record)) throw new MonitorError("NOT_RUNNING", `Job ${id} never started, so it has no screen.`);
      if (!supervisor.get(id).tty) throw new MonitorError("NO_TERMINAL", `Job ${id} has no terminal. Follow its log.`);
      const { followScreen } = await terminals();
      return (options) => followScreen(supervisor, id, options);
    },
    attach: async (record, options) =>
      neverStarted(record) || !record.keeper ? "closed" : (await terminals()).attach(supervisor, record.id, options),
  };
}
