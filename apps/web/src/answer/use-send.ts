import { ApiError, type InputRequest } from "@lifesign/client";
import { useRef, useState } from "preact/hooks";
import { useDaemon } from "../live/daemon.js";

/** Longer than the daemon waits for a session's input to take what is sent. */
const GIVE_UP_MS = 20_000;
const UNANSWERED = "The daemon did not answer, so this may or may not have been sent.";

/** Sends input to a session, one request at a time. `send` gives whether the input was taken. */
export function useSend(id: string) {
  const daemon = useDaemon();
  const sending = useRef(false);
  const [state, setState] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const send = async (input: InputRequest): Promise<boolean> => {
    if (sending.current) return false;
    sending.current = true;
    setState({ busy: true });
    const signal = AbortSignal.timeout(GIVE_UP_MS);
    try {
      await daemon.client.send(id, input, { signal });
      setState({ busy: false });
      return true;
    } catch (error) {
      if (!signal.aborted && !(error instanceof ApiError)) throw error;
      const wasRefused = error instanceof ApiError && error.code !== "UNREACHABLE";
      setState({ busy: false, problem: wasRefused ? error.message : UNANSWERED });
      return false;
    } finally {
      sending.current = false;
      daemon.changed();
    }
  };
  return { ...state, send, dismiss: () => setState({ busy: sending.current }) };
}
