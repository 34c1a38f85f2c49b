import { agents } from "./agents.js";
import { capture, captureLines } from "./capture.js";
import { death } from "./death.js";
import { history } from "./history.js";
import { hook, status } from "./hook.js";
import { api, list, scale } from "./lists.js";
import { logs, tail } from "./logs.js";
import { idle, memory } from "./overhead.js";
import { backlog, batch, chain } from "./queues.js";
import { start } from "./start.js";
import { echo, flood, idleTerminal, screen } from "./terminal.js";
import { top } from "./top.js";

/** @type {Record<string, import("../types.js").Row>} */
export const ROWS = {
  run: start,
  hook,
  status,
  agents,
  ls: list,
  api,
  death,
  backlog,
  chain,
  batch,
  memory,
  idle,
  capture,
  lines: captureLines,
  logs,
  tail,
  history,
  scale,
  echo,
  flood,
  screen,
  "idle-terminal": idleTerminal,
  top,
};
