import { ApiError } from "@lifesign/client";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { toSession, useRoute } from "../app/route.js";
import { useDaemon } from "../live/daemon.js";
import { whileAnswering } from "../live/while-answering.js";
import type { Action, Plan, Question } from "./action.js";
import { Confirmation } from "./confirmation.js";
import { type Failure, Failures } from "./failures.js";

/** An action keeps its subject's buttons off for at least this long, so that a doubled click or key acts once. */
const LEAST_BUSY_MS = 1000;

interface Request<Subject = unknown> {
  action: Action<Subject>;
  subject: Subject;
  /** The subject's id, and what it is called. */
  id: string;
  name: string;
}

interface Requests {
  underWay: readonly Request[];
  request: <Subject>(request: Request<Subject>) => void;
}

const RequestsContext = createContext<Requests | undefined>(undefined);

export function useActions(): Requests {
  const requests = useContext(RequestsContext);
  if (!requests) throw new Error("useActions needs Actions above it.");
  return requests;
}

const explain = ({ code, message }: ApiError) =>
  code === "UNREACHABLE" ? "The daemon did not answer, so this may or may not have happened." : message;

/** Runs actions above the pages, so that progress and failure outlast a row that moves or a page that is left. */
export function Actions({ children }: { children: ComponentChildren }) {
  const daemon = useDaemon();
  const { client } = daemon;
  const { go } = useRoute();
  const [asking, setAsking] = useState<{ request: Request; plan: Plan; question: Question }>();
  const [underWay, setUnderWay] = useState<readonly Request[]>([]);
  /** The ids in `underWay`, which a second click may need before the next render. */
  const busy = useRef(new Set<string>()).current;
  const [failures, setFailures] = useState<readonly Failure[]>([]);
  const [announcement, announce] = useState("");

  const dismiss = (key: string) => setFailures((all) => all.filter((failure) => failure.key !== key));

  /** Shows the request as under way during the work, and any refusal after it. */
  const attempt = async (request: Request, work: () => Promise<void>) => {
    const { action, id, name } = request;
    if (busy.has(id)) return;
    const key = `${action.label} ${id}`;
    busy.add(id);
    dismiss(key);
    setUnderWay((requests) => [...requests, request]);
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const failure = { key, title: `Could not ${action.label.toLowerCase()} ${name}`, detail: explain(error) };
      setFailures((others) => [...others, failure]);
      daemon.changed();
    } finally {
      busy.delete(id);
      setUnderWay((requests) => requests.filter((other) => other !== request));
    }
  };

  const perform = async ({ action, id, name }: Request, plan: Plan) => {
    const leastBusy = new Promise((resolve) => setTimeout(resolve, LEAST_BUSY_MS));
    announce(`${action.progress} ${name}.`);
    const { announcement, successor } = await whileAnswering(client, plan.perform);
    announce(announcement);
    daemon.changed();
    const viewing = new URLSearchParams(location.search).get("session") === id;
    if (viewing && successor !== undefined) go(toSession(successor));
    await leastBusy;
  };

  const request = (request: Request) =>
    attempt(request, async () => {
      const plan = await whileAnswering(client, (options) => request.action.plan(request.subject, client, options));
      if (plan.question) setAsking({ request, plan, question: plan.question });
      else await perform(request, plan);
    });

  return (
    <RequestsContext value={{ underWay, request }}>
      {children}
      {asking && (
        <Confirmation
          key={asking.question.title}
          question={asking.question}
          choice={asking.request.action.label}
          onClose={(confirmed) => {
            setAsking(undefined);
            if (confirmed) void attempt(asking.request, () => perform(asking.request, asking.plan));
          }}
        />
      )}
      <Failures failures={failures} onDismiss={dismiss} />
      <p class="unseen announcement" role="status">
        {announcement}
      </p>
    </RequestsContext>
  );
}
