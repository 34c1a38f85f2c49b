import { STATUS_CODES } from "node:http";
import { unescape as decodePercents } from "node:querystring";
import type { Failure } from "../errors.js";
import { oneLine } from "../text.js";

const MAX_REDIRECTS = 3;
const MAX_ANSWER_BYTES = 16 * 1024;

export interface Post {
  url: string;
  json: object;
  headers?: Record<string, string>;
  /** Reads the service's own account of an error. Without it none is quoted, since an error page may repeat the URL. */
  explain?(answer: string): { detail?: string; retryAfterMs?: number };
}

/** A path under a base URL that may itself have a path or a query. */
export function joinUrl(base: string, path: string): string {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${path}`;
  return url.href;
}

/** Retry-After is a number of seconds or a date. */
function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const ms = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return ms > 0 ? ms : undefined;
}

async function startOfBody({ body }: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MAX_ANSWER_BYTES) break;
  }
  return bytes.toString();
}

async function failureOf(response: Response, { explain }: Post): Promise<Failure> {
  const { status } = response;
  const { detail, retryAfterMs = retryAfterOf(response) } = explain?.(await startOfBody(response)) ?? {};
  const reason = `HTTP ${status} ${detail ? `(${oneLine(detail)})` : (STATUS_CODES[status] ?? "")}`.trim();
  if ([408, 425, 429, 502, 503, 504].includes(status)) return { kind: "unavailable", reason, retryAfterMs };
  if (status >= 500) return { kind: "failed", reason, retryAfterMs };
  return { kind: "refused", reason: status < 400 ? `${reason}, which was not followed; set the final URL` : reason };
}

/** The target of a redirect, if it keeps the method and the origin, so that secrets go to no other server. */
function redirectOf({ status, headers }: Response, from: URL): URL | undefined {
  const location = headers.get("location");
  if (![307, 308].includes(status) || !location || !URL.canParse(location, from.href)) return undefined;
  const target = new URL(location, from);
  return target.origin === from.origin ? target : undefined;
}

async function exchange(request: Post, signal: AbortSignal): Promise<Failure | undefined> {
  let url = new URL(request.url);
  const headers = new Headers({ "content-type": "application/json; charset=utf-8", "user-agent": "lifesign" });
  if (url.username || url.password) {
    const credentials = Buffer.from(decodePercents(`${url.username}:${url.password}`));
    headers.set("authorization", `Basic ${credentials.toString("base64")}`);
    url.username = url.password = "";
  }
  for (const [name, value] of Object.entries(request.headers ?? {})) headers.set(name, value);
  const body = JSON.stringify(request.json);
  for (let redirects = 0; ; redirects++) {
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    const next = redirects < MAX_REDIRECTS ? redirectOf(response, url) : undefined;
    const failure = response.ok || next ? undefined : await failureOf(response, request);
    // The status is the answer: a body that breaks off after it changes nothing.
    if (!response.bodyUsed) await response.body?.cancel().catch(() => undefined);
    if (!next) return failure;
    url = next;
  }
}

/** Rejects only when the signal aborts. */
export async function post(request: Post, signal: AbortSignal): Promise<Failure | undefined> {
  try {
    return await exchange(request, signal);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // Only the code is kept, because the messages of fetch name the host or the whole URL.
    const { code, message } = (error.cause ?? {}) as Partial<NodeJS.ErrnoException>;
    if (message === "bad port") return { kind: "refused", reason: "the URL's port is one that fetch never uses" };
    return { kind: "unavailable", reason: `the request failed${code ? ` (${code})` : ""}` };
  }
}
