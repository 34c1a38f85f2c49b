import type { DaemonHealth } from "@lifesign/client";
import type { Monitor, Watch } from "@lifesign/monitor";
import type { Context } from "hono";
import type * as z from "zod/mini";
import type { WriteLog } from "../daemon-log.js";
import type { Endings } from "../endings.js";
import type { ReadThrottle } from "../logs/read-throttle.js";
import type { RecentRestarts } from "../recent-restarts.js";
import type { ResourceHistory } from "../resource-history.js";
import type { Credentials } from "./credentials.js";
import type { Streams } from "./streams.js";

/** The parts of the daemon that requests use. */
export interface Services {
  monitor: Monitor;
  watch: Watch;
  credentials: Credentials;
  endings: Endings;
  resources: ResourceHistory;
  restarts: RecentRestarts;
  streams: Streams;
  throttle: ReadThrottle;
  health(): DaemonHealth;
  writeLog: WriteLog;
}

/** One operation. Both its checks and its entry in the OpenAPI document are made from this. */
export interface Route<Query = unknown, Body = unknown, Answer = unknown> {
  id: string;
  method: "get" | "post" | "delete";
  /** Under /v1. */
  path: string;
  summary: string;
  /** Who may call it. The default is the holder of either token. `input` leaves out a dashboard that may not type. */
  access?: "anyone" | "input" | "api";
  query?: z.ZodMiniType<Query>;
  body?: z.ZodMiniType<Body>;
  status?: 201;
  /** The schema of a JSON answer, or the media type of one that the handler makes itself. */
  answer: z.ZodMiniType<Answer> | string;
  handle(
    request: Services & { ref: string; query: Query; body: Body; http: Context },
  ): Reply<Answer> | Promise<Reply<Answer>>;
}

type Reply<Answer> = NoInfer<Answer> | Response;

/** Checks a handler against its schemas. */
export function route<Query, Body, Answer = never>(definition: Route<Query, Body, Answer>): Route {
  return definition;
}
