import { validIdentitySchema } from "@lifesign/internal/identity";
import type { Identity, Probe } from "@lifesign/probe";
import * as z from "zod/mini";
import type { CallOptions, Environment, Reply, Unknown } from "../program.js";

/** Where a process shows on a screen. Plain JSON. */
export interface Pane {
  backend: "tmux" | "wezterm" | "zellij" | "kitty";
  /** The server's socket, or for Zellij the session's name. Empty when the terminal names no socket. */
  instance: string;
  pane: string;
  server: Identity;
  /** The pane's own process, often a shell. */
  root: Identity | null;
}

/** `attach` is a command that shows the pane, given when no terminal is attached to its server. */
export type Focus = { verdict: "focused"; attach?: string[] } | { verdict: "absent" | "unknown"; detail: string };

/** What a pane shows. The multiplexer may not say more than the text. */
export interface PaneScreen {
  verdict: "read";
  text: string;
  cursor?: { column: number; row: number; visible: boolean };
  alternate?: boolean;
  title?: string;
}

/** The pane has gone, or its multiplexer could not be asked. `detail` is a clause. */
export type PaneFailure = { verdict: "absent" | "unknown"; detail: string };

/** What lifesign knows of one multiplexer. */
export interface Multiplexer {
  /** Matches the name of its server process. */
  serverName: RegExp;
  /** Reads the pane variables, unless they belong to another server than this one. */
  read(env: Environment, server: Identity, probe: Probe): Pick<Pane, "instance" | "pane"> | undefined;
  /** This and the following are called once the server and the pane's process are known to live. */
  focus(pane: Pane, options: CallOptions, probe: Probe): Promise<Focus>;
  screen(pane: Pane, options: CallOptions, probe: Probe): Promise<PaneScreen | PaneFailure>;
  /** Passes exactly these characters to the program in this pane, and in no other. Undefined means that it was done. */
  write(pane: Pane, characters: string, options: CallOptions, probe: Probe): Promise<PaneFailure | undefined>;
}

/** The screen that a multiplexer's program printed. */
export function screenIn(reply: Reply | Unknown): PaneScreen | Unknown {
  if (reply.verdict === "unknown") return reply;
  return reply.ok ? { verdict: "read", text: reply.stdout } : { verdict: "unknown", detail: reply.failureDetail };
}

const paneSchema = z.object({
  backend: z.enum(["tmux", "wezterm", "zellij", "kitty"]),
  instance: z.string().check(z.regex(/^[^\0]*$/)),
  pane: z.string().check(z.regex(/^%?\d+$/)),
  server: validIdentitySchema,
  root: z.nullable(validIdentitySchema),
});

/** Reads a pane back from storage. Undefined if the value is not one. */
export function parsePane(value: unknown): Pane | undefined {
  return paneSchema.safeParse(value).data;
}
