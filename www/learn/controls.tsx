import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Zone } from "#core";
import type { SliderScale } from "../controls/scales";
import { Slider } from "../controls/slider";
import { type Playable, Transport } from "../controls/transport";
import type { Settings } from "../link/settings";
import { reducedMotion } from "../shell/display";

interface DialProps<Values extends Record<Name, number>, Name extends string> {
  settings: Settings<Values>;
  of: Name;
  symbol?: string;
  name: string;
  scale: SliderScale;
  zones?: Zone[];
  /** What else a move changes. */
  also?: Partial<Values>;
}

/** A slider for one setting, whose box refuses what a link could not hold. */
export function Dial<Values extends Record<Name, number>, Name extends string>(
  props: DialProps<Values, Name>,
): VNode {
  const { settings, of, symbol = "", name, scale, zones, also } = props;
  const move = settings.entry(of, symbol || name, also);
  return <Slider {...{ symbol, name, scale, zones }} value={settings.value[of]} onChange={move} />;
}

interface PlayerProps {
  at: number;
  last: number;
  onChange: (at: number) => void;
  /** What the button for one step says. */
  step?: string;
  /** Milliseconds from one step to the next. */
  pace: number;
  /** Whether it waits to be stepped. Otherwise it plays as it appears, if it is at the start. */
  byHand?: boolean;
}

export function Player(props: PlayerProps): VNode {
  const { at, last, onChange, step = "One round", pace, byHand } = props;
  const [playing, setPlaying] = useState(!byHand && at === 0);
  const ended = at >= last;
  useEffect(() => {
    if (ended) setPlaying(false);
    if (!playing || ended) return;
    if (reducedMotion.value) return onChange(last);
    const timer = setTimeout(() => onChange(at + 1), pace);
    return () => clearTimeout(timer);
  }, [playing, at]);
  const stopAt = (to: number): void => {
    setPlaying(false);
    onChange(Math.min(to, last));
  };
  const film: Playable = {
    play() {
      if (ended) onChange(0);
      setPlaying(true);
    },
    pause: () => setPlaying(false),
    step: () => stopAt(at + 1),
    reset: () => stopAt(0),
  };
  return <Transport of={film} {...{ playing, ended, step }} first={byHand ? "step" : undefined} />;
}

interface Seeded {
  value: { seed: number };
  set(changes: { seed: number }): void;
}

export function AnotherCrowd({ settings }: { settings: Seeded }): VNode {
  const next = (): void => settings.set({ seed: (settings.value.seed + 1) >>> 0 });
  return (
    <button type="button" onClick={next}>
      Another crowd
    </button>
  );
}
