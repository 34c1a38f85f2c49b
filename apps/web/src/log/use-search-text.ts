import { literalPattern } from "@lifesign/internal/literal-pattern";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useRoute } from "../app/route.js";

const TYPING_MS = 200;

/** The search in the address: as it is `typed`, and as the `find` that follows it once the typing pauses. */
export function useSearchText() {
  const { query, amend } = useRoute();
  const typed = query.get("find") ?? "";
  const [find, setFind] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setFind(typed), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const pattern = useMemo(() => (find ? literalPattern(find, "g") : undefined), [find]);
  return { typed, find: find || undefined, pattern, setTyped: (text: string) => amend({ find: text }) };
}
