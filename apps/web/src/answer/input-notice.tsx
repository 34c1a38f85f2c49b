import { Icon } from "../parts/icon.js";
import { useInputRight } from "./input-right.js";

/** Says why this browser cannot type, and how it gets the right. */
export function InputNotice() {
  const right = useInputRight();
  const command = <code>lifesign web --allow-input</code>;
  if (right === "absent") return <p class="input-notice quiet">To answer and type from this page, run {command}.</p>;
  if (right !== "expired") return null;
  return (
    <p class="input-notice attention" role="status">
      <Icon name="alert" /> This page can no longer type: that right ended with the daemon that gave it. Run {command}{" "}
      again.
    </p>
  );
}
