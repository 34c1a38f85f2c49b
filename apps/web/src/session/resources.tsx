import type { Client } from "@lifesign/client";
import { formatSize } from "@lifesign/format";
import { useCallback } from "preact/hooks";
import { usePolled } from "../live/use-polled.js";
import { Panel } from "../parts/panel.js";
import { Sparkline } from "../parts/sparkline.js";
import { formatSpan } from "../words/text.js";

const PLOTS = [
  { name: "CPU", key: "cpuPercent", least: 100, format: (percent: number) => `${percent}%` },
  { name: "memory", key: "memoryBytes", least: 1, format: formatSize },
] as const;

export function Resources({ id }: { id: string }) {
  const load = useCallback((client: Client, signal: AbortSignal) => client.resources(id, { signal }), [id]);
  const { data, freshness } = usePolled(load);
  if (!data?.current) return null;
  const { current, history } = data;
  const span = formatSpan(Date.parse(history.at(-1)?.at ?? "") - Date.parse(history[0]?.at ?? "") || 0);
  return (
    <Panel title={freshness.stale ? "Resources (stale)" : "Resources"}>
      <dl class="fields">
        {PLOTS.map(({ name, key, least, format }) => {
          const points = history.map((sample) => [Date.parse(sample.at), sample[key]] as const);
          const peak = Math.max(...points.map(([, value]) => value));
          return (
            <div key={key}>
              <dt>{name}</dt>
              <dd>
                {format(current[key])} <span class="quiet">{`(peak ${format(peak)} in ${span})`}</span>
                <Sparkline points={points} top={Math.max(peak * 1.1, least)} label={`${name} over the last ${span}`} />
              </dd>
            </div>
          );
        })}
        <div>
          <dt>ports</dt>
          <dd>{current.ports ? current.ports.join(", ") || "none" : "cannot be seen"}</dd>
        </div>
        <div>
          <dt>processes</dt>
          <dd>{current.processes}</dd>
        </div>
      </dl>
    </Panel>
  );
}
