import type * as z from "zod/mini";
import { ApiError } from "./errors.js";
import { errorSchema } from "./schemas/daemon.js";

/** Where a daemon serves, such as `http://127.0.0.1:4100`, and the token that it takes. */
export interface Endpoint {
  url: string;
  token?: string;
}

/** A function is asked before each request, so a client can follow a daemon through its restarts. */
export type Locator = Endpoint | (() => Endpoint | Promise<Endpoint>);

export interface Call {
  method?: "GET" | "POST" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | readonly string[] | undefined>;
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export function unreachable(cause: unknown): ApiError {
  return new ApiError("UNREACHABLE", "The lifesign daemon did not answer. `lifesign daemon status` says why.", {
    cause,
  });
}

export function decode<T>(schema: z.ZodMiniType<T>, text: string): T {
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    const message = "The daemon's answer is not one that this client knows. Bring both to the same version.";
    throw new ApiError("BAD_RESPONSE", message, { cause });
  }
}

/**
 * fetch fails with a TypeError for every fault of the network. The signal is watched here too, because Node's fetch
 * stops passing it on to the body once its request has been garbage-collected.
 */
export function overNetwork<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    void work
      .then(resolve, (error) => reject(error instanceof TypeError ? unreachable(error) : error))
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Resolves only with a successful response. */
export async function send(
  locator: Locator,
  { method, path, query = {}, body, headers, signal }: Call,
): Promise<Response> {
  const { url, token } = typeof locator === "function" ? await locator() : locator;
  const address = new URL(`/v1${path}`, url);
  for (const [name, value] of Object.entries(query)) {
    for (const item of [value ?? []].flat()) address.searchParams.append(name, String(item));
  }
  const request = fetch(address, {
    method,
    signal,
    redirect: "error",
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "Content-Type": "application/json" }),
      ...headers,
    },
  });
  const response = await overNetwork(request, signal);
  if (response.ok) return response;
  const { error } = decode(errorSchema, await overNetwork(response.text(), signal));
  throw new ApiError(error.code, error.message, { status: response.status });
}

export async function ask<T>(locator: Locator, schema: z.ZodMiniType<T>, call: Call): Promise<T> {
  return decode(schema, await overNetwork((await send(locator, call)).text(), call.signal));
}
