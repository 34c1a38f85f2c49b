import type { Probe } from "@lifesign/probe";
import { socketOf } from "../backends/zellij.js";
import { type CallOptions, type Reply, runProgram, type Unknown, unknown } from "../program.js";
import { type Multiplexer, type Pane, screenIn } from "./pane.js";

const TOO_OLD = /wasn't (recognized|expected)|unrecognized subcommand|unexpected argument/;
/** Each byte is an argument. */
const BYTES_PER_CALL = 16_384;

/** Runs an action in the pane's session. Before 0.44, Zellij can act only on whichever pane has the focus. */
async function act(
  probe: Probe,
  { instance, pane, server }: Pane,
  options: CallOptions,
  words: string[],
): Promise<Reply | Unknown> {
  // Another folder may hold a session of this name.
  const folder = socketOf(probe, server)?.folder;
  if (!folder) return unknown("the Zellij server's socket cannot be found");
  const env = { ...options.env, ZELLIJ_SOCKET_DIR: folder };
  const reply = await runProgram("zellij", [`--session=${instance}`, "action", ...words], { ...options, env });
  if (reply.verdict === "unknown" || reply.ok || !TOO_OLD.test(reply.stderr)) return reply;
  return unknown(`this Zellij is too old to reach a pane by its id (it is pane ${pane} of session ${instance})`);
}

export const zellijPanes: Multiplexer = {
  serverName: /^zellij$/,

  read({ ZELLIJ_SESSION_NAME: instance, ZELLIJ_PANE_ID: pane }) {
    return instance && pane ? { instance, pane } : undefined;
  },

  async focus(pane, options, probe) {
    const focus = await act(probe, pane, options, ["focus-pane-id", `terminal_${pane.pane}`]);
    if (focus.verdict === "unknown") return focus;
    if (!focus.ok && !/already focused/.test(focus.stderr)) return unknown(focus.failureDetail);
    const clients = await act(probe, pane, options, ["list-clients"]);
    if (clients.verdict === "unknown" || !clients.ok || /^\d/m.test(clients.stdout)) return { verdict: "focused" };
    const folder = socketOf(probe, pane.server)?.folder;
    return {
      verdict: "focused",
      attach: ["env", `ZELLIJ_SOCKET_DIR=${folder}`, "zellij", "attach", "--", pane.instance],
    };
  },

  screen: async (pane, options, probe) =>
    screenIn(await act(probe, pane, options, ["dump-screen", `--pane-id=terminal_${pane.pane}`])),

  async write(pane, characters, options, probe) {
    const bytes = [...Buffer.from(characters)].map(String);
    for (let from = 0; from < bytes.length; from += BYTES_PER_CALL) {
      const words = ["write", `--pane-id=terminal_${pane.pane}`, ...bytes.slice(from, from + BYTES_PER_CALL)];
      const reply = await act(probe, pane, options, words);
      if (reply.verdict === "unknown") return reply;
      if (!reply.ok) return unknown(reply.failureDetail);
    }
    return undefined;
  },
};
