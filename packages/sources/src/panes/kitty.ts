import { runForEffect, unknown } from "../program.js";
import type { Multiplexer } from "./pane.js";

export const kitty: Multiplexer = {
  serverName: /^kitty$/,

  read({ KITTY_WINDOW_ID: pane, KITTY_PID: pid, KITTY_LISTEN_ON: address = "" }, server) {
    if (!pane || (pid !== undefined && Number(pid) !== server.pid)) return undefined;
    // An `fd:` address means something only in the process that inherited it.
    return { instance: address.startsWith("fd:") ? "" : address, pane };
  },

  async focus({ instance, pane, server }, options) {
    // Without a socket, kitten talks to whichever kitty it runs in.
    if (!instance && Number(options.env.KITTY_PID) !== server.pid) {
      return unknown("that kitty listens on no socket (set allow_remote_control and listen_on in kitty.conf)");
    }
    const args = ["@", ...(instance ? [`--to=${instance}`] : []), "focus-window", `--match=id:${pane}`];
    return (await runForEffect("kitten", args, options)) ?? { verdict: "focused" };
  },
};
