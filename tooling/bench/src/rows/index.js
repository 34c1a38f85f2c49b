import { capture, captureLines } from "./capture.js";
import { death } from "./death.js";
import { history } from "./history.js";
import { hook } from "./hook.js";
import { api, list, scale } from "./lists.js";
import { logs, tail } from "./logs.js";
import { idle, memory } from "./overhead.js";
import { start } from "./start.js";
import { echo, flood, idleTerminal, screen } from "./terminal.js";

/** @type {Record<string, import("../types.js").Row>} */
export const ROWS = {
  run: start,
  hook,
  ls: list,
  api,
  death,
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
};
