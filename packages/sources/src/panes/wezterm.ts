import { runForEffect } from "../program.js";
import type { Multiplexer } from "./pane.js";

export const wezterm: Multiplexer = {
  serverName: /^wezterm-(gui|mux-ser)/,

  read({ WEZTERM_PANE: pane, WEZTERM_UNIX_SOCKET: instance = "" }) {
    return pane ? { instance, pane } : undefined;
  },

  async focus({ instance, pane }, options) {
    const env = { ...options.env, WEZTERM_UNIX_SOCKET: instance || undefined };
    const args = ["cli", "--no-auto-start", "activate-pane", "--pane-id", pane];
    return (await runForEffect("wezterm", args, { ...options, env })) ?? { verdict: "focused" };
  },
};
