import { resolve } from "node:path";
import { createProbe, type Probe } from "@lifesign/probe";
import { docker } from "./backends/docker.js";
import { pidfile } from "./backends/pidfile.js";
import { screen } from "./backends/screen.js";
import { startCommand } from "./backends/start-command.js";
import { tmuxSessions } from "./backends/tmux.js";
import { zellij } from "./backends/zellij.js";
import { Backoff } from "./backoff.js";
import { SourceError } from "./errors.js";
import { callWithTimeout, validateSightings } from "./guard.js";
import { MIRRORS } from "./mirrors/mirrors.js";
import { type CallOptions, DEFAULT_TIMEOUT_MS, type Environment, type Unknown, unknown } from "./program.js";
import type { Sighting, Source, SourceContext, StopOptions, Target } from "./source.js";

export interface SourcesOptions {
  probe?: Probe;
  /** Says where the tools and their servers are. The default is `process.env`. */
  env?: Environment;
  /** Sources of your own. One with the name of a built-in source replaces it. */
  sources?: readonly Source[];
  /** For each call of a program, 3 s by default. A source's whole `look` gets three times as long. */
  timeoutMs?: number;
}

type Call = Pick<CallOptions, "signal" | "asked">;

const BACKENDS = [pidfile, tmuxSessions, screen, zellij, docker, startCommand];
const MAX_NAME_BYTES = 4096;
const STOP_OVERHEAD_MS = 30_000;

/** Asks the sources. It holds nothing open, and remembers only which servers have been failing. */
export class Sources {
  readonly #sources: Map<string, Source>;
  readonly #probe: Probe;
  readonly #env: Environment;
  readonly #timeoutMs: number;
  readonly #backoff = new Backoff();

  constructor({ probe, env, sources = [], timeoutMs }: SourcesOptions) {
    this.#sources = new Map([...BACKENDS, ...MIRRORS, ...sources].map((source) => [source.name, source]));
    this.#probe = probe ?? createProbe();
    this.#env = env ?? process.env;
    this.#timeoutMs = timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  /** Names a piece of work, which need not exist yet. `server` is another place to ask than the usual one. */
  async target(source: string, name: string, options: { server?: string; signal?: AbortSignal } = {}): Promise<Target> {
    if (!this.#sources.has(source)) {
      const known = [...this.#sources.keys()].join(", ");
      throw new SourceError("NO_SUCH_SOURCE", `There is no source named ${source}. Use one of ${known}.`);
    }
    for (const text of [name, options.server ?? "-"]) {
      if (text.trim() && !text.includes("\0") && Buffer.byteLength(text) <= MAX_NAME_BYTES) continue;
      const rule = `must not be blank, hold a NUL or be longer than ${MAX_NAME_BYTES} bytes`;
      throw new SourceError("INVALID_TARGET", `A name or server for ${source} ${rule}.`);
    }
    const target = await this.#target(source, source === "pidfile" ? resolve(name) : name, options, options.server);
    if (!("verdict" in target)) return target;
    throw new SourceError("SOURCE_UNAVAILABLE", `Cannot tell where to ask ${source}: ${target.detail}.`);
  }

  /** One sighting for each target, in order. Each server is asked once. Rejects only when `signal` aborts. */
  look(targets: readonly Target[], options: { signal?: AbortSignal } = {}): Promise<Sighting[]> {
    return this.#look(targets, { signal: options.signal, asked: new Map() });
  }

  /** Asks the source to end the work, and says why if it could not. Only another look confirms the end. */
  async stop(target: Target, options: StopOptions & { signal?: AbortSignal }): Promise<Unknown | undefined> {
    const source = this.#sources.get(target.source);
    const stop = source?.stop?.bind(source);
    if (!stop) throw new SourceError("NOT_STOPPABLE", `The source ${target.source} cannot stop ${target.name}.`);
    const limits = { timeoutMs: 2 * options.graceMs + STOP_OVERHEAD_MS, signal: options.signal };
    const failure = await callWithTimeout(target.source, limits, (signal) =>
      stop(target, { ...options, ...this.#context({ signal }) }),
    );
    this.#backoff.clear(serverKey(target));
    return failure;
  }

  async #target(source: string, name: string, call: Call, given?: string): Promise<Target | Unknown> {
    const server = await this.#ask(
      source,
      call,
      (it, context) => it.locate?.(this.#env, given, context) ?? given ?? "",
    );
    return typeof server === "string" ? { source, name, server, origin: this.#probe.self() } : server;
  }

  async #look(targets: readonly Target[], call: Call): Promise<Sighting[]> {
    const groups = new Map<string, Target[]>();
    for (const target of targets) {
      const group = groups.get(serverKey(target)) ?? [];
      groups.set(serverKey(target), group);
      group.push(target);
    }
    const sightings = new Map<Target, Sighting | undefined>();
    const ask = async ([key, group]: [string, Target[]]) => {
      const answer = this.#backoff.recentFailure(key) ?? (await this.#lookAtServer(key, group, call));
      for (const [at, target] of group.entries()) sightings.set(target, Array.isArray(answer) ? answer[at] : answer);
    };
    await Promise.all([...groups].map(ask));
    return targets.map((target) => this.#discountIfForeign(target, sightings.get(target) as Sighting));
  }

  async #lookAtServer(key: string, group: Target[], call: Call): Promise<Sighting[] | Unknown> {
    const name = group[0]?.source ?? "";
    const answer = validateSightings(
      name,
      await this.#ask(name, call, (it, context) => it.look(group, context)),
      group.length,
    );
    if (Array.isArray(answer)) this.#backoff.clear(key);
    else this.#backoff.failed(key, answer);
    return answer;
  }

  async #ask<T>(name: string, call: Call, ask: (source: Source, context: SourceContext) => T | Promise<T>) {
    const source = this.#sources.get(name);
    if (!source) return unknown(`this program has no source named ${name}`);
    const limits = { timeoutMs: 3 * this.#timeoutMs, signal: call.signal };
    return callWithTimeout(name, limits, (signal) => ask(source, this.#context({ ...call, signal })));
  }

  /** Gives `unknown` for a target made on another host or in another PID namespace, whose processes and /tmp differ. */
  #discountIfForeign({ source, origin }: Target, sighting: Sighting): Sighting {
    if (!this.#sources.get(source)?.local || sighting.verdict === "unknown") return sighting;
    const view = this.#probe.check(origin);
    const foreign = view.verdict === "unknown" && (view.cause === "other-host" || view.cause === "other-namespace");
    if (!foreign) return sighting;
    const { log, status, stopRequested } = sighting;
    const place = view.cause === "other-host" ? "on another host" : "in another PID namespace";
    return { ...unknown(`it was first watched ${place}`), log, status, stopRequested };
  }

  #context({ signal, asked }: Call): SourceContext {
    const sources: SourceContext["sources"] = {
      target: (source, name) => this.#target(source, name, { signal, asked }),
      look: (targets) => this.#look(targets, { signal, asked }),
      stop: (target, options) => this.stop(target, { ...options, signal }),
    };
    return { probe: this.#probe, env: this.#env, timeoutMs: this.#timeoutMs, signal, asked, sources };
  }
}

const serverKey = ({ source, server }: Target) => `${source}\0${server}`;

/** Opens the built-in sources, and any of your own. */
export function openSources(options: SourcesOptions = {}): Sources {
  return new Sources(options);
}
