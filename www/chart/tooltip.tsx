import type { VNode } from "preact";
import { inkColour, type Readout } from "#core";
import type { SizedSheet } from "./paint";

interface Props {
  readout: Readout;
  cursor: [number, number];
  sheet: SizedSheet;
}

/** The values at the cursor, with a dot on each curve. */
export function Tooltip({ readout, cursor: [x, y], sheet }: Props): VNode | null {
  const { inside, frame, heading, readings } = readout;
  if (!inside) return null;
  const zoomed = (pixels: number): string => `${pixels * sheet.zoom}px`;
  const colours = readings.map(({ ink }) => inkColour(ink, sheet.dark ?? false));
  const side =
    x > sheet.width / 2 ? { right: `${sheet.width - x + 12}px` } : { left: `${x + 12}px` };
  return (
    <>
      <span
        class="crosshair"
        style={{ left: `${x}px`, top: zoomed(frame.top), height: zoomed(frame.bottom - frame.top) }}
      />
      <span class="cursor" style={{ left: `${x}px`, top: `${y}px` }} />
      {readings.map(
        ({ pixel }, index) =>
          pixel && (
            <span
              key={index}
              class="dot"
              style={{ left: zoomed(pixel[0]), top: zoomed(pixel[1]), background: colours[index] }}
            />
          ),
      )}
      <div class="tooltip" style={{ ...side, top: zoomed(frame.top + 4) }}>
        <div class="muted">{heading}</div>
        {readings.map(({ name, value }, index) => (
          <div key={index} class="reading">
            <span class="swatch" style={{ background: colours[index] }} />
            {name} <b>{value}</b>
          </div>
        ))}
      </div>
    </>
  );
}
