import { socketOf } from "../backends/zellij.js";
import { runProgram, unknown } from "../program.js";
import type { Multiplexer } from "./pane.js";

export const zellijPanes: Multiplexer = {
  serverName: /^zellij$/,

  read({ ZELLIJ_SESSION_NAME: instance, ZELLIJ_PANE_ID: pane }) {
    return instance && pane ? { instance, pane } : undefined;
  },

  async focus({ instance, pane, server }, options, probe) {
    // Another folder may hold a session of this name.
    const folder = socketOf(probe, server)?.folder;
    if (!folder) return unknown("the Zellij server's socket cannot be found");
    const run = { ...options, env: { ...options.env, ZELLIJ_SOCKET_DIR: folder } };
    const act = (...words: string[]) => runProgram("zellij", [`--session=${instance}`, "action", ...words], run);

    const focus = await act("focus-pane-id", `terminal_${pane}`);
    if (focus.verdict === "unknown") return focus;
    if (!focus.ok && /wasn't recognized|unrecognized subcommand/.test(focus.stderr)) {
      return unknown(`this Zellij is too old to focus a pane by its id (it is pane ${pane} of session ${instance})`);
    }
    if (!focus.ok && !/already focused/.test(focus.stderr)) return unknown(focus.failureDetail);
    const clients = await act("list-clients");
    if (clients.verdict === "unknown" || !clients.ok || /^\d/m.test(clients.stdout)) return { verdict: "focused" };
    return { verdict: "focused", attach: ["env", `ZELLIJ_SOCKET_DIR=${folder}`, "zellij", "attach", "--", instance] };
  },
};
