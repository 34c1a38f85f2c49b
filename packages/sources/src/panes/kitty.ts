import { type CallOptions, runForEffect, runProgram, unknown } from "../program.js";
import { type Multiplexer, type Pane, screenIn } from "./pane.js";

/** Without a socket, kitten talks to whichever kitty it runs in. */
function whyNoSocket({ instance, server }: Pane, { env }: CallOptions) {
  if (instance || Number(env.KITTY_PID) === server.pid) return undefined;
  return unknown("that kitty listens on no socket (set allow_remote_control and listen_on in kitty.conf)");
}

const argumentsFor = ({ instance, pane }: Pane, command: string, ...flags: string[]) => [
  "@",
  ...(instance ? [`--to=${instance}`] : []),
  command,
  `--match=id:${pane}`,
  ...flags,
];

export const kitty: Multiplexer = {
  serverName: /^kitty$/,

  read({ KITTY_WINDOW_ID: pane, KITTY_PID: pid, KITTY_LISTEN_ON: address = "" }, server) {
    if (!pane || (pid !== undefined && Number(pid) !== server.pid)) return undefined;
    // An `fd:` address means something only in the process that inherited it.
    return { instance: address.startsWith("fd:") ? "" : address, pane };
  },

  async focus(pane, options) {
    const failure =
      whyNoSocket(pane, options) ?? (await runForEffect("kitten", argumentsFor(pane, "focus-window"), options));
    return failure ?? { verdict: "focused" };
  },

  screen: async (pane, options) =>
    whyNoSocket(pane, options) ?? screenIn(await runProgram("kitten", argumentsFor(pane, "get-text"), options)),

  async write(pane, input, options, probe) {
    // `send-text` reports no failure, so a read first shows that this kitty takes commands and has the window.
    const screen = await kitty.screen(pane, options, probe);
    if (screen.verdict !== "read") return screen;
    // Text among its arguments would have its backslashes taken for escapes.
    return runForEffect("kitten", argumentsFor(pane, "send-text", "--stdin"), { ...options, input });
  },
};
