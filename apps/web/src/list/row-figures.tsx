import { formatCost, formatSize, formatTokens } from "@lifesign/format";
import type { Figures } from "./list-row.js";

/** The session's page lists the rest. */
const MOST_PORTS = 3;

function Ports({ ports }: { ports: readonly number[] }) {
  return (
    <span class="ports">
      {ports.slice(0, MOST_PORTS).map((port) => (
        <a key={port} class="port" href={`http://localhost:${port}/`} target="_blank" rel="noreferrer">
          :{port}
        </a>
      ))}
      {ports.length > MOST_PORTS && `+${ports.length - MOST_PORTS}`}
    </span>
  );
}

/** Ports, tokens and cost, CPU and memory. What a process uses is shown only while that is `live`. */
export function RowFigures({ figures, live }: { figures: Figures | undefined; live: boolean }) {
  const { tokens, cost, model, resources } = figures ?? {};
  const use = live ? resources : null;
  return (
    <div class="row-figures">
      {use?.ports && use.ports.length > 0 && <Ports ports={use.ports} />}
      {tokens && (
        <span class="tokens" title={model ?? undefined}>
          {formatTokens(tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite)} tokens
          {typeof cost === "number" && ` · ${formatCost(cost)}`}
        </span>
      )}
      <span class="cpu">{use && `${use.cpuPercent}% CPU`}</span>
      <span class="memory">{use && formatSize(use.memoryBytes)}</span>
    </div>
  );
}
