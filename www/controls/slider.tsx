import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Zone } from "#core";
import { NumberBox } from "./fields";
import type { SliderScale } from "./scales";

interface Props {
  symbol: string;
  name: string;
  help?: string;
  value: number;
  scale: SliderScale;
  /** The phases that moving it would reach, to paint on its track. */
  zones?: Zone[];
  disabled?: boolean;
  /** May throw, to refuse a value typed in the box. */
  onChange: (value: number) => void;
}

/** A native range input with its symbol, its plain name, an explanation and a box for an exact value. */
export function Slider({
  symbol,
  name,
  help,
  value,
  scale,
  zones = [],
  disabled,
  onChange,
}: Props): VNode {
  // The scale as it was when the pointer went down: a track must not shift under a drag.
  const [held, setHeld] = useState<SliderScale | null>(null);
  const [explained, setExplained] = useState(false);
  const id = useId();
  const { min, max, step, position, attract, value: valueAt } = held ?? scale;
  const percent = (at: number): number =>
    100 * Math.min(1, Math.max(0, (position(at) - min) / (max - min)));
  const slide = (to: number): void => onChange(valueAt(held && attract ? attract(to) : to));
  return (
    <div class="slider" data-disabled={disabled || undefined}>
      <label for={id}>
        <span class="symbol">{symbol}</span> {name}
      </label>
      {help && (
        <button
          type="button"
          class="why"
          aria-label={`Explain ${symbol || name}`}
          aria-expanded={explained}
          onClick={() => setExplained(!explained)}
        >
          ?
        </button>
      )}
      <NumberBox label={symbol || name} value={value} disabled={disabled} onChange={onChange} />
      <div class="track">
        <div class="zones">
          {zones.map(({ phase, from, to }, index) => (
            <span
              key={index}
              class={phase}
              style={{ left: `${percent(from)}%`, right: `${100 - percent(to)}%` }}
            />
          ))}
        </div>
        <input
          id={id}
          type="range"
          min={min}
          max={max}
          step={step}
          value={position(value)}
          aria-valuetext={`${value}`}
          disabled={disabled}
          onPointerDown={() => setHeld(scale)}
          onPointerUp={() => setHeld(null)}
          onKeyDown={() => setHeld(null)}
          onTouchEnd={() => setHeld(null)}
          onBlur={() => setHeld(null)}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        />
      </div>
      {explained && <p class="help">{help}</p>}
    </div>
  );
}
