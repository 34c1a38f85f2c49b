import { setMaxListeners } from "node:events";
import { type Agent, type ClientRequest, type IncomingHttpHeaders, request } from "node:http";
import { tryParseJson } from "@lifesign/internal/parse-json";
import { foreignTextAsClause } from "@lifesign/internal/sentence";
import type * as z from "zod/mini";
import { MissingFileError, type NomadError, nomadError } from "../errors.js";
import type { Cluster, Connection } from "./connection.js";
import { agentFor } from "./http-agent.js";

export interface Call {
  method?: "PUT" | "DELETE";
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** A response, with the Raft index at which it was read (X-Nomad-Index). */
export interface Indexed<T> {
  value: T;
  index: number;
}

interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

const TIMEOUT_MS = 10_000;
const MAX_ANSWER_BYTES = 64 * 2 ** 20;
const PAGE = 200;
const MAX_PAGES = 500;
/** Permanent refusals. Nomad gives them status 500, like transient failures, so only their text tells them apart. */
const FINAL = /errors? occurred:|no path to region|enforcing job modify index|registration is disabled/i;
/** Only its text tells a node's own 404 from that of a server or a proxy that cannot find the node. */
const MISSING_FILE = /no such file|unknown allocation/i;

/** Nomad's HTTP API at one address. It follows no redirect, so the credentials go nowhere else. */
export class Api {
  readonly cluster: Cluster;
  readonly #connection: Connection;
  readonly #closing = new AbortController();
  #agent: Agent | undefined;

  constructor(connection: Connection) {
    this.cluster = connection.cluster;
    this.#connection = connection;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Aborts with the caller's signal, or on `close`. */
  until(signal?: AbortSignal): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closing.signal]) : this.#closing.signal;
  }

  async bytes(path: string, call: Call = {}): Promise<Buffer> {
    return (await this.#ask(path, call)).bytes;
  }

  async json<T>(path: string, schema: z.ZodMiniType<T>, call: Call = {}): Promise<Indexed<T> & { next?: string }> {
    const { headers, bytes } = await this.#ask(path, call);
    const parsed = schema.safeParse(tryParseJson(bytes.toString()));
    if (!parsed.success) throw this.failure("NOMAD_UNANSWERED", "gave an answer that is not one of Nomad's");
    const next = headers["x-nomad-nexttoken"]?.toString();
    return { value: parsed.data, index: Number(headers["x-nomad-index"]) || 0, next };
  }

  /** Reads every page of a list, or throws: a partial list would be taken as proof that the other items are absent. */
  async all<T>(path: string, schema: z.ZodMiniType<T[] | null>, call: Call): Promise<Indexed<T[]>> {
    const whole: Indexed<T[]> = { value: [], index: 0 };
    let next: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const query = { ...call.query, per_page: PAGE, next_token: next };
      const page = await this.json(path, schema, { ...call, query });
      whole.value.push(...(page.value ?? []));
      whole.index ||= page.index;
      next = page.next;
      if (!next) return whole;
    }
    throw this.failure("NOMAD_UNANSWERED", `lists more than ${MAX_PAGES * PAGE} items, which is the limit`);
  }

  failure(code: NomadError["code"], clause: string): NomadError {
    return nomadError(code, `Nomad at ${this.cluster.address} ${clause}`);
  }

  close(): void {
    this.#closing.abort();
    this.#agent?.destroy();
  }

  async #ask(path: string, call: Call): Promise<Answer> {
    const answer = await this.#exchange(path, call);
    const { status, bytes } = answer;
    if (status === 200) return answer;
    const { token, httpAuth } = this.#connection.credentials;
    const secrets = [token, httpAuth, httpAuth && btoa(Buffer.from(httpAuth).toString("latin1"))];
    const whole = secrets.reduce<string>((text, secret) => (secret ? text.replaceAll(secret, "…") : text), `${bytes}`);
    const said = foreignTextAsClause(whole.replace(/\d+ errors? occurred:|\*/g, "")).slice(0, 300);
    if (status === 401 || status === 403)
      throw this.failure("NOMAD_DENIED", `${token ? "refused the token" : "wants a token in NOMAD_TOKEN"} (${said})`);
    const final = status === 400 || status === 413 || (status === 500 && FINAL.test(whole));
    if (final) throw this.failure("NOMAD_REJECTED", `refused the request: ${said}`);
    const error = this.failure(
      status === 404 ? "NOMAD_NOT_FOUND" : "NOMAD_UNANSWERED",
      `answered with ${status}: ${said}`,
    );
    throw status === 404 && MISSING_FILE.test(said) ? new MissingFileError(error.detail) : error;
  }

  #openRequest(path: string, { method, query }: Call): ClientRequest {
    const { address, namespace, region } = this.cluster;
    const { token, httpAuth: auth } = this.#connection.credentials;
    const socketPath = address.startsWith("unix:") ? decodeURI(new URL(address).pathname) : undefined;
    const url = new URL((socketPath ? "http://localhost" : address) + path);
    for (const [name, value] of Object.entries({ namespace, region, ...query }))
      if (value != null) url.searchParams.set(name, String(value));
    this.#agent ??= agentFor(this.#connection);
    const headers = token ? { "X-Nomad-Token": token } : {};
    return request(url, { method, headers, auth, socketPath, agent: this.#agent });
  }

  #exchange(path: string, call: Call): Promise<Answer> {
    const { body, timeoutMs = TIMEOUT_MS } = call;
    const signals = [this.#closing.signal, call.signal ?? []].flat();
    for (const signal of signals) signal.throwIfAborted();
    const sent = this.#openRequest(path, call);
    let timer: NodeJS.Timeout;
    let abort: () => void;
    return new Promise<Answer>((resolve, reject) => {
      let over = false;
      const end = (error: unknown) => {
        over = true;
        reject(error);
        sent.destroy();
      };
      const fail = (clause: string) => end(this.failure("NOMAD_UNANSWERED", clause));
      abort = () => end(signals.find(({ aborted }) => aborted)?.reason);
      for (const signal of signals) signal.addEventListener("abort", abort);
      timer = setTimeout(() => fail(`did not answer within ${timeoutMs / 1000}s`), timeoutMs);
      sent.on("error", ({ code, message }: NodeJS.ErrnoException) => {
        // The other side may close an idle connection just as it is used again.
        if (!over && sent.reusedSocket && !call.method && code === "ECONNRESET") resolve(this.#exchange(path, call));
        else fail(`cannot be reached: ${foreignTextAsClause(message) || code}`);
      });
      sent.on("response", (response) => {
        const chunks: Buffer[] = [];
        let size = 0;
        response.on("data", (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          if (size > MAX_ANSWER_BYTES) fail(`gave an answer of more than ${MAX_ANSWER_BYTES / 2 ** 20} MB`);
        });
        response.on("error", () => fail("broke off its answer"));
        response.on("end", () =>
          resolve({ status: response.statusCode ?? 0, headers: response.headers, bytes: Buffer.concat(chunks) }),
        );
      });
      sent.end(body === undefined ? undefined : JSON.stringify(body));
    }).finally(() => {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener("abort", abort);
    });
  }
}
