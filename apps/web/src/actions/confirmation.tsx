import { Dialog } from "../parts/dialog.js";
import type { Question } from "./action.js";

interface Props {
  question: Question;
  /** The label of the button that confirms. */
  choice: string;
  onClose: (confirmed: boolean) => void;
}

export function Confirmation({ question, choice, onClose }: Props) {
  // The second click of a double click may land here, before anyone has read the question.
  const ignoreDoubleClick = (event: MouseEvent) => event.detail > 1 && event.preventDefault();
  return (
    <Dialog title={question.title} onClose={(value) => onClose(value === "yes")}>
      <p>{question.cost}</p>
      <div class="choices">
        <button type="submit" class="button">
          Cancel
        </button>
        <button type="submit" class="button danger" value="yes" onClick={ignoreDoubleClick}>
          {choice}
        </button>
      </div>
    </Dialog>
  );
}
