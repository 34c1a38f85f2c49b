import { serveStatic } from "@hono/node-server/serve-static";
import type { MiddlewareHandler } from "hono";

/** The dashboard's files hold no data, so they need no token. */
export function servePage(root: string): [MiddlewareHandler, MiddlewareHandler, MiddlewareHandler] {
  const index = serveStatic({ root, path: "index.html" });
  return [
    (http, next) => {
      http.header("Cache-Control", "no-cache");
      return next();
    },
    serveStatic({ root }),
    // A missing asset is a 404. Any other path gets index.html.
    (http, next) => (http.req.path.startsWith("/assets/") ? next() : index(http, next)),
  ];
}
