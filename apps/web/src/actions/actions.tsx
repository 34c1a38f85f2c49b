import { ApiError, type Session } from "@lifesign/client";
import { rowTitle } from "@lifesign/format";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { toSession, useRoute } from "../app/route.js";
import { useDaemon } from "../live/daemon.js";
import type { Action } from "./catalogue.js";
import { Confirmation } from "./confirmation.js";
import { type Failure, Failures } from "./failures.js";

interface Request {
  action: Action;
  session: Session;
}

interface Desk {
  underWay: readonly Request[];
  request: (request: Request) => void;
}

const DeskContext = createContext<Desk | undefined>(undefined);

export function useActions(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("useActions needs Actions above it.");
  return desk;
}

const explain = ({ code, message }: ApiError) =>
  code === "UNREACHABLE" ? "The daemon did not answer, so this may or may not have happened." : message;

/** Runs actions above the pages, so that progress and failure outlast a row that moves or a page that is left. */
export function Actions({ children }: { children: ComponentChildren }) {
  const daemon = useDaemon();
  const { go } = useRoute();
  const [asking, setAsking] = useState<Request>();
  const [underWay, setUnderWay] = useState<readonly Request[]>([]);
  const [failures, setFailures] = useState<readonly Failure[]>([]);
  const [announcement, announce] = useState("");

  const dismiss = (key: string) => setFailures((all) => all.filter((failure) => failure.key !== key));
  const perform = async (request: Request) => {
    const { action, session } = request;
    const name = rowTitle(session);
    const key = `${action.label} ${session.id}`;
    dismiss(key);
    setUnderWay((requests) => [...requests, request]);
    announce(`${action.progress} ${name}.`);
    try {
      const successor = await action.perform(daemon.client, session);
      announce(`${action.past} ${name}.`);
      const viewing = new URLSearchParams(location.search).get("session") === session.id;
      if (viewing && successor !== session.id) go(toSession(successor));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const failure = { key, title: `Could not ${action.label.toLowerCase()} ${name}`, detail: explain(error) };
      setFailures((others) => [...others, failure]);
    } finally {
      setUnderWay((requests) => requests.filter((other) => other !== request));
      daemon.changed();
    }
  };
  const request = (request: Request) =>
    request.action.cost?.(request.session) ? setAsking(request) : perform(request);

  return (
    <DeskContext value={{ underWay, request }}>
      {children}
      {asking && (
        <Confirmation
          {...asking}
          onClose={(confirmed) => {
            setAsking(undefined);
            if (confirmed) void perform(asking);
          }}
        />
      )}
      <Failures failures={failures} onDismiss={dismiss} />
      <p class="unseen" role="status">
        {announcement}
      </p>
    </DeskContext>
  );
}
