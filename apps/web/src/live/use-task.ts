import { ApiError } from "@lifesign/client";
import { useState } from "preact/hooks";

/** The progress and failure of a request that a button makes. While one runs, another press does nothing. */
export function useTask() {
  const [state, setState] = useState<{ busy: boolean; problem?: string }>({ busy: false });
  const run = async (task: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await task();
      setState({ busy: false });
    } catch (error) {
      // A body that breaks off is a TypeError.
      if (!(error instanceof ApiError || error instanceof TypeError)) throw error;
      setState({ busy: false, problem: error.message });
    }
  };
  return { ...state, run, dismiss: () => setState({ busy: false }) };
}
