import type { VNode } from "preact";
import "./chooser.css";

interface Props {
  title: string;
  /** Its name to a screen reader, if the title needs its surroundings. It must hold the title. */
  label?: string;
  primary?: boolean;
  multiple?: boolean;
  onChoose: (files: [File, ...File[]]) => void;
}

/** A file input that looks like a button. */
export function Chooser({ title, label, primary, multiple, onChoose }: Props): VNode {
  return (
    <label class={`button chooser${primary ? " primary" : ""}`}>
      {title}
      <input
        type="file"
        aria-label={label}
        multiple={multiple}
        onChange={({ currentTarget: input }) => {
          const [first, ...rest] = input.files ?? [];
          // So that choosing the same file again, once it is mended, counts as a change.
          input.value = "";
          if (first) onChoose([first, ...rest]);
        }}
      />
    </label>
  );
}
