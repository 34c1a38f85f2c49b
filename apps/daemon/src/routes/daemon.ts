import {
  accessSchema,
  healthSchema,
  signInCodeRequestSchema,
  signInCodeSchema,
  signInRequestSchema,
  signInSchema,
} from "@lifesign/client/schemas";
import { mayType } from "../http/credentials.js";
import { roleOfRequest } from "../http/guards.js";
import { route } from "../http/route.js";

export const daemonRoutes = [
  route({
    id: "health",
    method: "get",
    path: "/health",
    summary: "The daemon's version, PID and problems",
    answer: healthSchema,
    handle: ({ health }) => health(),
  }),
  route({
    id: "access",
    method: "get",
    path: "/access",
    summary: "Whether the caller's token may type into sessions, and start commands",
    answer: accessSchema,
    handle({ credentials, http }) {
      const role = roleOfRequest(credentials, http.req);
      return { mayType: mayType(role), mayRun: role === "api", inputExpired: role === "former-typist" || undefined };
    },
  }),
  route({
    id: "createSignInCode",
    method: "post",
    path: "/sign-in-codes",
    summary: "An address that signs one browser in to the dashboard",
    access: "api",
    status: 201,
    body: signInCodeRequestSchema,
    answer: signInCodeSchema,
    handle({ credentials, http, body }) {
      const { code, expiresAt } = credentials.issueCode(body.allowInput ?? false);
      return { url: `http://${http.req.header("Host")}/#code=${code}`, expiresAt: new Date(expiresAt).toISOString() };
    },
  }),
  route({
    id: "signIn",
    method: "post",
    path: "/sign-in",
    summary: "Exchange a sign-in code for the dashboard's token",
    access: "anyone",
    body: signInRequestSchema,
    answer: signInSchema,
    handle: ({ credentials, body }) => ({ token: credentials.redeem(body.code) }),
  }),
];
