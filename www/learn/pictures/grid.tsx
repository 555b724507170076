import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { AnswerGrid, GridRound } from "#core";
import { integer, list } from "../../link/codecs";
import { letter, percent } from "../numbers";

/** The answers that the reader has reversed, counted along each row in turn. */
export const flips = list(integer(0, 0, 999), []);

interface Props {
  grid: AnswerGrid;
  flips: number[];
  onFlips: (flips: number[]) => void;
  /** The labels to show under the answers, and what to call them. */
  labels: GridRound;
  name: string;
  /** Whether each label shows how sure it is. */
  confidence?: boolean;
  /** The log-odds that each worker's answers carry, which set their size. */
  weights?: number[];
  truthShown: boolean;
  /** The heading of the last column, and its entry for each worker. */
  noteTitle: string;
  note: (worker: number) => ComponentChildren;
}

const word = (yes: boolean): string => (yes ? "yes" : "no");
const sign = (yes: boolean): string => (yes ? "+" : "−");

/** Every answer as a button that reverses it. The arrow keys move among them. */
export function Grid(props: Props): VNode {
  const { grid, flips, labels, weights, truthShown } = props;
  const [focused, setFocused] = useState(0);
  const width = grid.truth.length;
  const flip = (place: number): void =>
    props.onFlips(
      flips.includes(place) ? flips.filter((other) => other !== place) : [...flips, place],
    );
  const move = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -width,
      ArrowDown: width,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    (event.currentTarget as HTMLElement).querySelectorAll("button")[focused + step]?.focus();
  };
  const isWrong = (yes: boolean, task: number): boolean => truthShown && yes !== grid.truth[task];

  return (
    <table class="answers" onKeyDown={move}>
      <caption>
        <span class="chip yes">+</span> yes <span class="chip no">−</span> no
        {truthShown && (
          <>
            <span class="chip wrong" /> wrong
          </>
        )}
        <span class="muted">Press an answer to flip it.</span>
      </caption>
      <thead>
        <tr>
          <th scope="col">Task</th>
          {grid.truth.map((_, task) => (
            <th key={task} scope="col">
              {task + 1}
            </th>
          ))}
          <th scope="col">{props.noteTitle}</th>
        </tr>
      </thead>
      <tbody>
        {grid.answers.map((row, worker) => (
          <tr key={worker} style={{ "--weight": Math.abs(weights?.[worker] ?? 9) }}>
            <th scope="row">{letter(worker)}</th>
            {row.map((yes, task) => {
              const [place, wrong] = [worker * width + task, !weights && isWrong(yes, task)];
              return (
                <td key={task}>
                  <button
                    type="button"
                    aria-label={`Worker ${letter(worker)}, task ${task + 1}: ${word(yes)}${wrong ? ", wrong" : ""}`}
                    aria-pressed={flips.includes(place)}
                    tabIndex={place === focused ? 0 : -1}
                    onFocus={() => setFocused(place)}
                    onClick={() => flip(place)}
                  >
                    <Chip yes={yes} wrong={wrong} />
                  </button>
                </td>
              );
            })}
            <td>{props.note(worker)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{props.name}</th>
          {labels.labels.map((yes, task) => (
            <td key={task}>
              <Chip yes={yes} wrong={isWrong(yes, task)} />
            </td>
          ))}
          <td aria-live="polite">{truthShown && <b>{labels.wrong} wrong</b>}</td>
        </tr>
        {props.confidence && (
          <tr class="chances">
            <th scope="row">Belief</th>
            {labels.chances.map((chance, task) => (
              <td key={task}>
                <Lean share={chance} label={`${percent(chance)} yes`} />
              </td>
            ))}
            <td class="muted">
              ↑ yes
              <br />↓ no
            </td>
          </tr>
        )}
        <tr>
          <th scope="row">Truth</th>
          {grid.truth.map((yes, task) => (
            <td key={task}>{truthShown ? <Chip yes={yes} /> : <span class="chip">?</span>}</td>
          ))}
          <td />
        </tr>
      </tfoot>
    </table>
  );
}

function Chip({ yes, wrong }: { yes: boolean; wrong?: boolean }): VNode {
  return (
    <span
      class={`chip ${word(yes)}${wrong ? " wrong" : ""}`}
      role="img"
      aria-label={`${word(yes)}${wrong ? ", wrong" : ""}`}
    >
      {sign(yes)}
    </span>
  );
}

/** A bar that grows either way from an even chance. */
export function Lean({ share, label }: { share: number; label?: string }): VNode {
  return (
    <span
      class="lean"
      role="img"
      aria-hidden={!label}
      aria-label={label}
      title={label}
      style={{ "--share": share }}
    />
  );
}
