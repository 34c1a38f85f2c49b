import type { SessionDetail } from "@lifesign/client";
import type { Freshness } from "../live/use-polled.js";
import { Panel } from "../parts/panel.js";
import { formatAge } from "../words/text.js";

/** Live findings are renewed at each poll, and an age that counted up and fell back would only flicker. */
const RENEWED_MS = 5000;

export function Evidence({ evidence, freshness }: { evidence: SessionDetail["evidence"]; freshness: Freshness }) {
  const age = (ms: number) => formatAge(!freshness.stale && ms < RENEWED_MS ? 0 : ms);
  return (
    <Panel title={freshness.stale ? "Evidence (stale)" : "Evidence"}>
      {evidence.length === 0 && <p class="quiet">Nothing could be observed.</p>}
      <dl class="fields">
        {evidence.map(({ source, finding, at }) => (
          <div key={`${source} ${finding}`}>
            <dt>{source}</dt>
            <dd>
              {finding}{" "}
              <time dateTime={at} title={new Date(at).toLocaleString()}>
                {age(freshness.now - Date.parse(at))}
              </time>
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
