import { useState } from "preact/hooks";
import type { Freshness } from "../live/use-polled.js";
import type { Family } from "./arrange.js";
import { Row } from "./row.js";

/** Bounds the page when thousands of sessions are listed. Live sessions come first, so ended ones are held back. */
const AT_A_TIME = 100;

/** Sessions, each with those that it owns beneath it. */
export function Rows({ families, freshness }: { families: readonly Family[]; freshness: Freshness }) {
  const [shown, setShown] = useState(AT_A_TIME);
  return (
    <ul class="rows">
      {families.slice(0, shown).map(({ session, owned }) => (
        <li key={session.id}>
          <Row session={session} freshness={freshness} />
          {owned.length > 0 && <Rows families={owned} freshness={freshness} />}
        </li>
      ))}
      {families.length > shown && (
        <li class="more">
          <button type="button" class="button plain" onClick={() => setShown(shown + AT_A_TIME)}>
            Show more ({families.length - shown} left)
          </button>
        </li>
      )}
    </ul>
  );
}
