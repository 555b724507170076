import type { VNode } from "preact";
import { formatLink } from "../link/format";
import type { Page } from "./scene";

interface Slot {
  minutes: number;
  title: string;
  path: string;
  /** The crowd, where the demonstration draws one. */
  seed?: number;
  /** What the class will see. */
  promise: string;
  /** What to do after the answer. */
  next: string;
}

const SLOTS: Slot[] = [
  {
    minutes: 3,
    title: "The vote",
    path: "vote",
    promise: "The vote makes more mistakes than any careful worker.",
    next: "Ask who the careful workers are, and how one could tell without the truth.",
  },
  {
    minutes: 4,
    title: "EM",
    path: "messages",
    promise: "EM reverses the contrary worker, and gets every label right.",
    next: "Reset, and step it. Derive the weight log q/(1 − q) from Bayes’ rule.",
  },
  {
    minutes: 4,
    title: "Belief propagation",
    path: "messages/bp",
    promise: "The lone worker’s message never moves from a stranger’s.",
    next: "Follow one of A’s lines, and have the class name what feeds it.",
  },
  {
    minutes: 4,
    title: "The echo",
    path: "echo",
    seed: 1,
    promise: "The tilt survives in a large crowd, and the Onsager term removes it.",
    next: "Go through the three sizes, then tick the term.",
  },
  {
    minutes: 3,
    title: "What the echo costs",
    path: "echo/cost",
    seed: 1,
    promise: "Without the term, AMP errs more and claims to err less.",
    next: "Compare the two pictures: sharp is not the same as right.",
  },
  {
    minutes: 5,
    title: "State evolution",
    path: "evolution",
    seed: 3,
    promise: "A real run follows the staircase to the crossing.",
    next: "Step it by hand, then raise Δ until the hint dies.",
  },
  {
    minutes: 5,
    title: "The landscape",
    path: "landscape",
    promise: "The ball rolls back to 0, and from past the barrier into the deep valley.",
    next: "Drop it past the barrier. Move Δ until the valleys are level.",
  },
  {
    minutes: 5,
    title: "The three phases",
    path: "phases",
    promise: "AMP sees nothing where the best possible estimate still sees the bird.",
    next: "Sweep Δ both ways. Say what is proved and what is conjectured.",
  },
  {
    minutes: 2,
    title: "Bias",
    path: "ways-out",
    promise: "A slight bias in the labels makes the same crowd easy.",
    next: "Slide β back to ½.",
  },
  {
    minutes: 3,
    title: "A head start",
    path: "ways-out/start",
    seed: 8,
    promise: "A run that finds nothing alone succeeds from a small share of the labels.",
    next: "Lower the share until it falls back.",
  },
  {
    minutes: 2,
    title: "Tasks per worker",
    path: "ways-out/alpha",
    promise: "A lower α narrows the hard phase, but makes this crowd impossible.",
    next: "Raise α instead.",
  },
  {
    minutes: 2,
    title: "Sparse graphs",
    path: "models",
    seed: 1,
    promise: "AMP stays near BP, and both far ahead of the vote.",
    next: "Point out the dense theory’s line.",
  },
  {
    minutes: 2,
    title: "Priors",
    path: "models/priors",
    seed: 1,
    promise: "A wrong prior costs far more than the cruder algorithm.",
    next: "Take the contrary workers away, and the gap closes.",
  },
  {
    minutes: 3,
    title: "Biased workers",
    path: "models/coins",
    seed: 1,
    promise: "Two-coin EM beats one-coin BP by far.",
    next: "Sum up: the model first, then the phase, then the algorithm.",
  },
  {
    minutes: 3,
    title: "Exercises",
    path: "exercises",
    promise: "The page checks and explains each answer.",
    next: "Do “Read a landscape” together, and set the rest.",
  },
];

const minutesOf = (slots: Slot[]): number => slots.reduce((sum, slot) => sum + slot.minutes, 0);

function linkTo({ path, seed }: Slot): string {
  const crowd: [string, string][] = seed === undefined ? [] : [["seed", `${seed}`]];
  return formatLink(`learn/${path}`, [...crowd, ["present", "1"]]);
}

function Plan(): VNode {
  return (
    <>
      <p>
        A class of {minutesOf(SLOTS)} minutes, for students who know Bayes’ rule. Each link opens
        one demonstration in presenter mode, with its question still unanswered. Take a show of
        hands, then press <kbd>→</kbd> to show the answer, and <kbd>→</kbd> again to go on. Open the
        site once beforehand, and it will work with no network.
      </p>
      <ol class="plan">
        {SLOTS.map((slot, index) => (
          <li key={slot.path}>
            <span class="muted">
              {minutesOf(SLOTS.slice(0, index))}–{minutesOf(SLOTS.slice(0, index + 1))} min
            </span>
            <p>
              <a href={linkTo(slot)}>{slot.title}</a>. {slot.promise}
              <span class="help">{slot.next}</span>
            </p>
          </li>
        ))}
      </ol>
      <p class="help">
        The theory follows Schmidt and Zdeborová (2020), and belief propagation and the comparison
        of priors follow Liu, Peng and Ihler (2012).
      </p>
    </>
  );
}

export const plan: Page = { path: "plan", title: "A plan for a lecture", settings: [], Body: Plan };
