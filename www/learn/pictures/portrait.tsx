import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { WatchedRun } from "#full";
import { at, percent } from "../numbers";

/** A perching bird, in a square of side 64. */
const BIRD =
  "M61 17 52 13.5C50 6 37 5 34 14 32 21 24 25 17 33L2 46 7 51 22 44C25 46 28 47 31 47L29 57H23V60H48V57H42L40 46C50 42 54 31 52 21ZM35 47H37L39 57H33ZM45.5 12.5A2.2 2.2 0 1 1 45.5 17 2.2 2.2 0 1 1 45.5 12.5Z";

interface Props {
  title: string;
  /** For each task of a square, from 1 if its belief is sure and right to −1 if sure and wrong. */
  agreements?: ArrayLike<number>;
  /** What it amounts to, in words. */
  children?: ComponentChildren;
}

/** Beliefs as a picture, a pixel for each task, in which the true labels would draw a bird. */
export function Portrait({ title, agreements, children }: Props): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (agreements) draw(canvas.current as HTMLCanvasElement, agreements);
  }, [agreements]);
  return (
    <figure class="portrait" data-empty={!agreements || undefined}>
      <canvas
        ref={canvas}
        width={1}
        height={1}
        role="img"
        aria-label={`${title}, as a picture of the labels`}
      />
      <figcaption>
        <strong>{title}</strong> <span>{children}</span>
      </figcaption>
    </figure>
  );
}

/** A run's beliefs after a round, to stand beside its chart. */
export function RunPortrait({ run, round }: { run?: WatchedRun; round: number }): VNode {
  return (
    <div class="aside">
      <Portrait title="The real run" agreements={run?.agreements[round]}>
        {run && `${percent(at(run.errors, round))} wrong`}
      </Portrait>
    </div>
  );
}

function draw(canvas: HTMLCanvasElement, agreements: ArrayLike<number>): void {
  const side = Math.sqrt(agreements.length);
  Object.assign(canvas, { width: side, height: side });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.scale(side / 64, side / 64);
  context.fill(new Path2D(BIRD), "evenodd");
  const image = context.getImageData(0, 0, side, side);
  for (let task = 0; task < agreements.length; task++) {
    const [opacity, agreement] = [4 * task + 3, agreements[task] ?? 0];
    const inBird = (image.data[opacity] ?? 0) > 127;
    image.data[opacity] = 127.5 * (1 + (inBird ? agreement : -agreement));
  }
  context.putImageData(image, 0, 0);
}
