import type { ComponentChildren, VNode } from "preact";
import { useId, useRef } from "preact/hooks";
import type { Latest } from "../engine/latest";
import { narrow } from "../shell/display";
import { type Equation, Equations } from "./equations";
import { type SceneProps, SKIPPED } from "./scene";

interface Props extends SceneProps {
  /** What the reader needs in order to predict. */
  lead: ComponentChildren;
  question: ComponentChildren;
  options: [string, string, string];
  /** Which option is right, from 1. */
  right: 1 | 2 | 3;
  /** What happens, in a sentence or two. */
  answer: ComponentChildren;
  /** Why, and what to try. A lecturer says this aloud, so presenter mode leaves it out. */
  why: ComponentChildren;
  equations: Equation[];
  /** What the picture shows at this moment, in words. */
  reading?: ComponentChildren;
  /** They appear with the answer. */
  controls?: ComponentChildren;
  /** The background work that the picture waits for. */
  work?: Latest<unknown>;
  /** The picture. */
  children: ComponentChildren;
}

/** The parts of a scene: its set-up, its picture, the prediction, and then the explanation. */
export function Frame(props: Props): VNode {
  const { prediction, shown, options, right, work } = props;
  const { guess } = prediction.value;
  const [question, stage] = [useId(), useRef<HTMLDivElement>(null)];
  const choose = (option: number): void => {
    if (shown) return;
    prediction.set({ guess: option });
    if (narrow.value) requestAnimationFrame(() => stage.current?.scrollIntoView());
  };
  const verdict = guess === right ? "Right. " : guess ? "Not quite. " : "";
  return (
    <>
      <div class="lead">{props.lead}</div>
      <div class="stage" ref={stage} aria-busy={Boolean(work?.pending)}>
        <div class="exhibit">{props.children}</div>
        {work?.error ? (
          <p class="problem" role="alert">
            {work.error}
          </p>
        ) : (
          (work || props.reading) && (
            <p class="reading">{work?.pending ? "Running…" : props.reading}</p>
          )
        )}
        <div class="controls">{shown && props.controls}</div>
      </div>
      <div class="talk">
        <fieldset class="predict" aria-labelledby={question}>
          <p id={question}>
            <span class="tag">Predict</span> {props.question}
          </p>
          {options.map((option, index) => (
            <button
              key={option}
              type="button"
              aria-pressed={guess === index + 1}
              aria-disabled={shown}
              data-right={shown ? right === index + 1 : undefined}
              onClick={() => choose(index + 1)}
            >
              {option}
            </button>
          ))}
          <button
            type="button"
            class="link"
            onClick={() => prediction.set({ guess: shown ? null : SKIPPED })}
          >
            {shown ? "Ask again" : "Just show me"}
          </button>
        </fieldset>
        <div class="answer" aria-live="polite">
          {shown && props.answer && (
            <p>
              <strong>{verdict}</strong>
              {props.answer}
            </p>
          )}
        </div>
        {shown && <div class="why">{props.why}</div>}
        {shown && <Equations list={props.equations} />}
      </div>
    </>
  );
}
