import type { Probe } from "@lifesign/probe";
import { type Environment, unknown } from "../program.js";
import { kitty } from "./kitty.js";
import { type Focus, type Multiplexer, type Pane, parsePane } from "./pane.js";
import { tmuxPanes } from "./tmux.js";
import { wezterm } from "./wezterm.js";
import { zellijPanes } from "./zellij.js";

const MULTIPLEXERS: Record<Pane["backend"], Multiplexer> = { tmux: tmuxPanes, zellij: zellijPanes, wezterm, kitty };

/**
 * The pane of a process that has this environment. Pane variables are inherited and go stale, so only those of
 * the nearest multiplexer among the process's ancestors count. Runs no multiplexer.
 */
export function locatePane(probe: Probe, env: Environment, pid: number): Pane | undefined {
  if (!(env.TMUX_PANE || env.ZELLIJ_PANE_ID || env.WEZTERM_PANE || env.KITTY_WINDOW_ID)) return undefined;
  const ancestors = probe.ancestors(pid);
  for (const [depth, { name, identity: server }] of ancestors.entries()) {
    const [backend, multiplexer] = Object.entries(MULTIPLEXERS).find(([, it]) => it.serverName.test(name)) ?? [];
    if (!multiplexer) continue;
    const place = multiplexer.read(env, server, probe);
    const root = depth === 0 ? probe.identify(pid) : ancestors[depth - 1];
    const identity = root && "identity" in root ? root.identity : null;
    return place && parsePane({ backend, ...place, server, root: identity });
  }
  return undefined;
}

/** Brings a pane to the front, unless its server or its process has ended: a reissued id is another pane. */
export async function focusPane(
  probe: Probe,
  pane: Pane,
  options: { env: Environment; signal?: AbortSignal },
): Promise<Focus> {
  const parts = { [`the ${pane.backend} server`]: pane.server, [`${pane.backend} pane ${pane.pane}`]: pane.root };
  for (const [what, identity] of Object.entries(parts)) {
    const liveness = identity && probe.check(identity);
    if (liveness?.verdict === "gone") return { verdict: "absent", detail: `${what} has ended` };
    if (liveness?.verdict === "unknown") return unknown(liveness.detail);
  }
  return MULTIPLEXERS[pane.backend].focus(pane, options, probe);
}
