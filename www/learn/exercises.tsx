import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useId, useMemo } from "preact/hooks";
import { Chart } from "../chart/chart";
import { parseNumber } from "../link/codecs";
import { unbroken } from "../shell/format";
import { messageOf } from "../shell/notices";
import { type Question, questions } from "./questions";
import type { Page } from "./scene";

interface Attempt {
  given: string;
  state: "right" | "wrong" | "told" | "unreadable";
  problem?: string;
}

/** By title. They outlast a visit to a step. */
const attempts = signal<Record<string, Attempt>>({});

function mark(question: Question, given: string): Attempt {
  const judged = (right: boolean): Attempt => ({ given, state: right ? "right" : "wrong" });
  if ("options" in question) return judged(given === question.answer);
  try {
    const value = parseNumber(given.replace(/%\s*$/, ""), "The answer");
    // A chance may come as a percentage or as a fraction.
    const meant = question.share && (value > 1 || given.includes("%")) ? value / 100 : value;
    return judged(Math.abs(meant - question.answer) <= question.tolerance);
  } catch (error) {
    return { given, state: "unreadable", problem: messageOf(error) };
  }
}

function Exercises(): VNode {
  const all = useMemo(questions, []);
  const right = Object.values(attempts.value).filter(({ state }) => state === "right").length;
  return (
    <>
      <ol class="exercises">
        {all.map((question, index) => (
          <Exercise key={question.title} question={question} id={`exercise-${index + 1}`} />
        ))}
      </ol>
      <p role="status">
        <strong>
          {right} of {all.length} right.
        </strong>{" "}
        Next, move every slider in <a href="#/explore">Explore</a>, watch larger crowds in{" "}
        <a href="#/simulate">Simulate</a>, or try the methods on <a href="#/data">your own data</a>.
      </p>
    </>
  );
}

function Exercise({ question, id }: { question: Question; id: string }): VNode {
  const [attempt, heading] = [attempts.value[question.title], useId()];
  const record = (attempt: Attempt): void => {
    attempts.value = { ...attempts.value, [question.title]: attempt };
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    record(mark(question, `${new FormData(event.currentTarget as HTMLFormElement).get(id)}`));
  };
  const solved = attempt?.state === "right" || attempt?.state === "told";
  return (
    <li data-state={attempt?.state}>
      <h3 id={heading}>{question.title}</h3>
      <p>{unbroken(question.question)}</p>
      {question.plot && <Chart id={id} plot={question.plot} />}
      <form class="row" aria-labelledby={heading} onSubmit={submit}>
        {"options" in question ? (
          <fieldset aria-labelledby={heading}>
            {question.options.map((option) => (
              <label key={option} class="check">
                <input
                  type="radio"
                  name={id}
                  value={option}
                  defaultChecked={option === attempt?.given}
                  required
                />
                {option}
              </label>
            ))}
          </fieldset>
        ) : (
          <label>
            Answer{" "}
            <input
              class="number"
              type="text"
              inputMode="decimal"
              name={id}
              autoComplete="off"
              defaultValue={attempt?.given}
              required
            />
            {question.share && " %"}
          </label>
        )}
        <button type="submit">Check</button>
        {attempt && !solved && (
          <button type="button" class="link" onClick={() => record({ ...attempt, state: "told" })}>
            Explain it
          </button>
        )}
      </form>
      <div class="answer" aria-live="polite">
        {attempt && (
          <p>
            <strong>
              {{ right: "Right. ", wrong: "Not yet. ", told: "", unreadable: "" }[attempt.state]}
            </strong>
            {attempt.problem && !solved
              ? `${attempt.problem}.`
              : solved
                ? question.explanation
                : question.hint}{" "}
            <a href={`#/learn/${question.taught}`}>See the step</a>
          </p>
        )}
      </div>
    </li>
  );
}

export const exercises: Page = {
  path: "exercises",
  title: "Exercises",
  settings: [],
  Body: Exercises,
};
