import { type CallOptions, runForEffect, runProgram, unknown } from "../program.js";
import { type Multiplexer, type Pane, screenIn } from "./pane.js";

function call({ instance, pane }: Pane, options: CallOptions, command: string, ...flags: string[]) {
  const env = { ...options.env, WEZTERM_UNIX_SOCKET: instance || undefined };
  return [
    "wezterm",
    ["cli", "--no-auto-start", command, "--pane-id", pane, ...flags],
    { ...options, env },
  ] satisfies Parameters<typeof runProgram>;
}

export const wezterm: Multiplexer = {
  serverName: /^wezterm-(gui|mux-ser)/,

  read({ WEZTERM_PANE: pane, WEZTERM_UNIX_SOCKET: instance = "" }) {
    return pane ? { instance, pane } : undefined;
  },

  focus: async (pane, options) =>
    (await runForEffect(...call(pane, options, "activate-pane"))) ?? { verdict: "focused" },

  screen: async (pane, options) => screenIn(await runProgram(...call(pane, options, "get-text"))),

  async write(pane, input, options) {
    // Without a socket, the program picks a WezTerm by itself, and another one has panes with the same ids.
    if (!pane.instance) return unknown("that WezTerm names no socket");
    return runForEffect(...call(pane, { ...options, input }, "send-text", "--no-paste"));
  },
};
