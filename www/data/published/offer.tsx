import type { VNode } from "preact";
import { openFiles } from "../open";
import { Download } from "./download";
import { PUBLISHED } from "./sets";

/** The public sets, each of which opens as a label file with its truth. */
export function PublishedSets({ onOpen }: { onOpen?: () => void }): VNode {
  const open = (files: File[]): void => {
    openFiles(files);
    onOpen?.();
  };
  return (
    <div class="published">
      {Object.values(PUBLISHED).map((set) => (
        <div key={set.title}>
          <p>
            <strong>{set.title}</strong>
          </p>
          <p class="help">
            {set.about}. Collected by {set.credit}.
          </p>
          <Download set={set} onFiles={open} />
        </div>
      ))}
    </div>
  );
}
