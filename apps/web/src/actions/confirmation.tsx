import type { Session } from "@lifesign/client";
import { rowTitle } from "@lifesign/format";
import { Dialog } from "../parts/dialog.js";
import type { Action } from "./catalogue.js";

interface Props {
  action: Action;
  session: Session;
  onClose: (confirmed: boolean) => void;
}

export function Confirmation({ action, session, onClose }: Props) {
  return (
    <Dialog
      title={`${action.label} ${rowTitle(session)} (${session.id})?`}
      onClose={(choice) => onClose(choice === "yes")}
    >
      <p>{action.cost?.(session)}</p>
      <div class="choices">
        <button type="submit" class="button">
          Cancel
        </button>
        <button type="submit" class="button danger" value="yes">
          {action.label}
        </button>
      </div>
    </Dialog>
  );
}
