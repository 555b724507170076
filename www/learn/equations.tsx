import "katex/dist/katex.min.css";
import katex from "katex";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A sentence, and the TeX that it leads into. */
export type Equation = [lead: string, tex: string];

export const tex = String.raw;

export function Equations({ list }: { list: Equation[] }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class="equations" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>The equations</summary>
      {open &&
        list.map(([lead, source]) => (
          <div key={source}>
            <p>{lead}</p>
            <Typeset source={source} />
          </div>
        ))}
    </details>
  );
}

function Typeset({ source }: { source: string }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  // As nodes: the page's security policy would drop the style attributes of an HTML string.
  useLayoutEffect(
    () => katex.render(source, holder.current as HTMLElement, { displayMode: true }),
    [source],
  );
  return <div ref={holder} />;
}
