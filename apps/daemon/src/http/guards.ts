import type { HonoRequest, MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { ApiError } from "./api-error.js";
import { type Credentials, mayType, type Role } from "./credentials.js";
import type { Route } from "./route.js";

const SELF = ["'self'"];
const NONE = ["'none'"];

export const headers = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: NONE,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    scriptSrc: SELF,
    // xterm.js writes style elements and attributes. No style can load anything from another origin.
    styleSrc: [...SELF, "'unsafe-inline'"],
    // The page carries its tab icons, since the one for a dead daemon cannot be fetched.
    imgSrc: [...SELF, "data:"],
    fontSrc: SELF,
    connectSrc: SELF,
  },
});

/** Blocks DNS rebinding and cross-origin requests. Any port is accepted in the Host header, so that tunnels work. */
export const localOnly: MiddlewareHandler = async (http, next) => {
  const host = http.req.header("Host") ?? "";
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(host))
    throw new ApiError("FORBIDDEN", "The Host header must be 127.0.0.1 or localhost.");
  const origin = http.req.header("Origin");
  if (origin !== undefined && origin !== `http://${host}`)
    throw new ApiError("FORBIDDEN", "Requests from another origin's pages are refused.");
  await next();
};

export function roleOfRequest(credentials: Credentials, request: HonoRequest): Role | undefined {
  return credentials.roleOf(/^Bearer +(\S+)$/i.exec(request.header("Authorization") ?? "")?.[1] ?? "");
}

export function requireToken(credentials: Credentials, access: Route["access"]): MiddlewareHandler {
  return async (http, next) => {
    if (access === "anyone") return next();
    const role = roleOfRequest(credentials, http.req);
    if (!role) {
      throw new ApiError(
        "UNAUTHORIZED",
        "Send the current token from daemon/discovery.json as `Authorization: Bearer TOKEN`, or run `lifesign web` to sign in.",
      );
    }
    if (access === "api" && role !== "api")
      throw new ApiError("FORBIDDEN", "The dashboard's token may not do this. Use the API token.");
    if (access === "input" && !mayType(role))
      throw new ApiError("FORBIDDEN", "This browser may watch but not type. Run `lifesign web --allow-input`.");
    return next();
  };
}
