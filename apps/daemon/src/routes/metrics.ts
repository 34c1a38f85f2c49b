import { activitySchema, kindSchema, outcomeSchema, stateSchema } from "@lifesign/client/schemas";
import type { Monitor, Session } from "@lifesign/monitor";
import { StoreError } from "@lifesign/store";
import { route } from "../http/route.js";

type Sample = [labels: Record<string, string>, value: number];

/** Label values are our own words, never a user's text, so none needs escaping and their number is bounded. */
function metric(name: string, type: "gauge" | "counter", help: string, samples: Sample[] | number): string {
  const lines = (typeof samples === "number" ? [[{}, samples] as Sample] : samples).map(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}="${text}"`);
    return `${name}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}\n`;
  });
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${lines.join("")}`;
}

/** Left out while the store cannot be read, since zeros would say that nothing runs. */
async function sessionMetrics(monitor: Monitor): Promise<string[]> {
  const states = stateSchema.options.filter((state) => state !== "ended");
  let sessions: Session[];
  try {
    ({ sessions } = await monitor.list({ states }));
  } catch (error) {
    if (error instanceof StoreError) return [];
    throw error;
  }
  const count = (labels: Partial<Record<"kind" | "state" | "activity", string>>): Sample => [
    labels,
    sessions.filter((session) =>
      Object.entries(labels).every(([key, value]) => session[key as keyof typeof labels] === value),
    ).length,
  ];
  return [
    metric(
      "lifesign_sessions",
      "gauge",
      "Sessions that have not ended.",
      kindSchema.options.flatMap((kind) => states.map((state) => count({ kind, state }))),
    ),
    metric(
      "lifesign_session_activity",
      "gauge",
      "Live sessions by activity.",
      activitySchema.options.map((activity) => count({ activity })),
    ),
    metric(
      "lifesign_dropped_bytes",
      "gauge",
      "Output of live jobs that was not kept.",
      sessions.reduce((sum, { droppedBytes }) => sum + (droppedBytes ?? 0), 0),
    ),
  ];
}

const TYPE = "text/plain; version=0.0.4; charset=utf-8";

export const metricsRoute = route({
  id: "metrics",
  method: "get",
  path: "/metrics",
  summary: "Prometheus metrics",
  answer: "text/plain",
  async handle({ monitor, endings, streams, health, http }) {
    const { version, startedAt, problems } = health();
    const { user, system } = process.cpuUsage();
    const metrics = [
      ...(await sessionMetrics(monitor)),
      metric(
        "lifesign_sessions_ended_total",
        "counter",
        "Endings that this daemon has seen.",
        outcomeSchema.options.map((outcome) => [{ outcome }, endings.counts.get(outcome) ?? 0]),
      ),
      metric("lifesign_problems", "gauge", "Things that the daemon cannot do now.", problems.length),
      metric("lifesign_streams", "gauge", "Open event and log streams.", streams.count),
      metric("lifesign_build_info", "gauge", "The daemon's version.", [[{ version }, 1]]),
      metric("process_start_time_seconds", "gauge", "When the daemon started.", Date.parse(startedAt) / 1000),
      metric("process_cpu_seconds_total", "counter", "The daemon's CPU time.", (user + system) / 1e6),
      metric("process_resident_memory_bytes", "gauge", "The daemon's resident memory.", process.memoryUsage.rss()),
    ];
    return http.body(metrics.join(""), 200, { "Content-Type": TYPE });
  },
});
