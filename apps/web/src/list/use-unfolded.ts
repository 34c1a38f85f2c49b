import { useState } from "preact/hooks";

/** How far a person has unfolded a part of the list. The tab remembers it, so it outlasts a moved row and going back. */
export function useUnfolded(part: string): [number, (extent: number) => void] {
  const key = `lifesign.unfolded ${part}`;
  const [, render] = useState({});
  const unfold = (extent: number) => {
    if (extent > 0) sessionStorage.setItem(key, String(extent));
    else sessionStorage.removeItem(key);
    render({});
  };
  return [Number(sessionStorage.getItem(key)), unfold];
}
