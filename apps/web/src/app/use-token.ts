import { ApiError, signIn } from "@lifesign/client";
import { useEffect, useState } from "preact/hooks";

const KEY = "lifesign.token";

const codeInAddress = () => new URLSearchParams(location.hash.slice(1)).get("code");

/** The dashboard's token: kept from before, or given for the code in the address. All tabs share it. */
export function useToken() {
  const [token, setToken] = useState(() => localStorage.getItem(KEY));
  const [signingIn, setSigningIn] = useState(() => Boolean(codeInAddress()));
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    const read = () => setToken(localStorage.getItem(KEY));
    const redeem = async () => {
      const code = codeInAddress();
      if (!code) return;
      history.replaceState(null, "", location.pathname + location.search);
      try {
        localStorage.setItem(KEY, await signIn(location.origin, code));
        setProblem(undefined);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        setProblem(error.message);
      } finally {
        read();
        setSigningIn(false);
      }
    };
    void redeem();
    addEventListener("hashchange", redeem);
    addEventListener("storage", read);
    return () => {
      removeEventListener("hashchange", redeem);
      removeEventListener("storage", read);
    };
  }, []);

  /** Forgets this token, but not a newer one that another tab has just stored. */
  const refused = () => {
    if (localStorage.getItem(KEY) === token) localStorage.removeItem(KEY);
    setToken(localStorage.getItem(KEY));
  };
  return { token, signingIn, problem, refused };
}
