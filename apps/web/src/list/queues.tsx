import type { Queue } from "@lifesign/client";
import { Buttons } from "../actions/action-buttons.js";
import { QUEUE_ACTIONS } from "../actions/queue-actions.js";
import { Link } from "../app/route.js";
import { appearanceOf } from "../parts/appearance.js";
import { Icon } from "../parts/icon.js";
import { NO_FILTERS } from "./filters.js";
import { Group } from "./group.js";

/** The parts of the progress bar, from the left. */
const STANDINGS = ["succeeded", "failed", "stopped", "running", "queued"] as const;

export const jobCount = (queue: Queue) => STANDINGS.reduce((sum, standing) => sum + queue[standing], 0);

function queueWord({ paused, running, queued }: Queue): string {
  if (paused) return "paused";
  if (running > 0) return "running";
  return queued > 0 ? "queued" : "idle";
}

function QueueRow({ queue, stale }: { queue: Queue; stale: boolean }) {
  const { name, running, queued, limit } = queue;
  const id = `queue ${name}`;
  const total = jobCount(queue);
  const ended = total - running - queued;
  const word = queueWord(queue);
  const { icon, tone } = appearanceOf(word);
  const present = STANDINGS.filter((standing) => queue[standing] > 0);
  return (
    <li class="queue" data-id={id}>
      <span class={`status ${stale ? "quiet" : tone}`}>
        <Icon name={stale ? "dashed" : icon} />
        {`${stale ? "was " : ""}${word}`}
      </span>
      <div class="row-title">
        <Link to={{ ...NO_FILTERS, q: name }}>{name}</Link>
        <span class="tag">{limit} at a time</span>
      </div>
      <div class="progress">
        <div
          class="bar"
          role="progressbar"
          aria-label={`Ended jobs of ${name}`}
          aria-valuenow={ended}
          aria-valuemax={total}
        >
          {present.map((standing) => (
            <span key={standing} class={`bar-${standing}`} style={{ flexGrow: queue[standing] }} />
          ))}
        </div>
        <p>
          <strong>{`${ended} of ${total} ended`}</strong>{" "}
          {present.map((standing) => `${queue[standing]} ${standing}`).join(", ")}
        </p>
      </div>
      <Buttons actions={QUEUE_ACTIONS} subject={queue} id={id} name={name} disabled={stale} compact />
    </li>
  );
}

export function Queues({ queues, stale }: { queues: readonly Queue[]; stale: boolean }) {
  return (
    <Group title="Queues">
      <ul class="rows">
        {queues.map((queue) => (
          <QueueRow key={queue.name} queue={queue} stale={stale} />
        ))}
      </ul>
    </Group>
  );
}
