import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { isSystemError } from "@lifesign/internal/system-error";
import type { Hono } from "hono";
import { ApiError } from "./api-error.js";

const MAX_CONNECTIONS = 2_000;

/** Listens on a port. Returns the error code, such as EADDRINUSE, if that fails. */
async function bind(server: Server, port: number): Promise<string | undefined> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return undefined;
  } catch (error) {
    if (isSystemError(error) && port !== 0) return error.code;
    throw error;
  }
}

/** Without a wanted port it takes the last one if that is free, so that an open page can reconnect. */
export async function listen(app: Hono, wanted: number | undefined, last: number | undefined) {
  // Other parts of the daemon make requests of their own, with the real Request and Response.
  const server = createServer(
    { requestTimeout: 30_000, headersTimeout: 10_000 },
    getRequestListener(app.fetch, { overrideGlobalObjects: false }),
  );
  server.maxConnections = MAX_CONNECTIONS;
  const refused = await bind(server, wanted ?? last ?? 0);
  if (refused && wanted !== undefined)
    throw new ApiError("PORT_UNAVAILABLE", `Port ${wanted} cannot be used (${refused}). Choose another.`);
  if (refused) await bind(server, 0);
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      // A connection whose stream has just ended turns idle only afterwards.
      const sweep = setInterval(() => server.closeIdleConnections(), 20);
      return new Promise<void>((resolve) => server.close(() => resolve())).finally(() => clearInterval(sweep));
    },
  };
}
