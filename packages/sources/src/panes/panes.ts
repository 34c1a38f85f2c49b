import type { Probe } from "@lifesign/probe";
import { type CallOptions, type Environment, unknown } from "../program.js";
import { kitty } from "./kitty.js";
import { type Focus, type Multiplexer, type Pane, type PaneFailure, type PaneScreen, parsePane } from "./pane.js";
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

type PaneOptions = Pick<CallOptions, "env" | "signal" | "timeoutMs">;

/** A pane whose server or process has ended is out of reach, even if its id has been given to another. */
function whyUnreachable(probe: Probe, pane: Pane): PaneFailure | undefined {
  const parts = { [`the ${pane.backend} server`]: pane.server, [`${pane.backend} pane ${pane.pane}`]: pane.root };
  for (const [what, identity] of Object.entries(parts)) {
    const liveness = identity && probe.check(identity);
    if (liveness?.verdict === "gone") return { verdict: "absent", detail: `${what} has ended` };
    if (liveness?.verdict === "unknown") return unknown(liveness.detail);
  }
  return undefined;
}

/** Brings a pane to the front, unless its server or its process has ended: a reissued id is another pane. */
export async function focusPane(
  probe: Probe,
  pane: Pane,
  options: { env: Environment; signal?: AbortSignal },
): Promise<Focus> {
  return whyUnreachable(probe, pane) ?? MULTIPLEXERS[pane.backend].focus(pane, options, probe);
}

/** The text that a pane shows. It is for people, and proves nothing about the program in it. */
export async function readPane(probe: Probe, pane: Pane, options: PaneOptions): Promise<PaneScreen | PaneFailure> {
  return whyUnreachable(probe, pane) ?? MULTIPLEXERS[pane.backend].screen(pane, options, probe);
}

/** Passes exactly these characters to whatever reads the pane's terminal. Undefined means that it was done. */
export async function writeToPane(
  probe: Probe,
  pane: Pane,
  characters: string,
  options: PaneOptions,
): Promise<PaneFailure | undefined> {
  const { root } = pane;
  // A process can have been given another pane's variables. The pane's own process has them from the multiplexer.
  const own = root && locatePane(probe, probe.environment(root) ?? {}, root.pid);
  if (own && own.pane !== pane.pane) return unknown(`its variables name pane ${pane.pane}, but it is in ${own.pane}`);
  return whyUnreachable(probe, pane) ?? MULTIPLEXERS[pane.backend].write(pane, characters, options, probe);
}
