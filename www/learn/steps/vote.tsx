import type { VNode } from "preact";
import { lessonGrid } from "#core";
import { Settings } from "../../link/settings";
import { tex } from "../equations";
import { Frame } from "../frame";
import { at, letter, listed } from "../numbers";
import { flips, Grid } from "../pictures/grid";
import { type SceneProps, scene } from "../scene";

const settings = new Settings({ flips });

function Scene(props: SceneProps): VNode {
  const [first, grid] = [
    lessonGrid(new Uint32Array()),
    lessonGrid(new Uint32Array(settings.value.flips)),
  ];
  const [workers, tasks] = [grid.answers.length, grid.truth.length];
  const careful = [...grid.kinds.keys()].filter((worker) => grid.kinds[worker] === "careful");
  return (
    <Frame
      {...props}
      lead={
        <>
          <p>
            We asked {workers} workers the same {tasks} yes-or-no questions, or <dfn>tasks</dfn>.
            Some workers are careful, some only guess, and one is contrary. We do not know who is
            who, and we want the true <dfn>labels</dfn>.
          </p>
          <p>
            This lesson shows when finding them is easy, hard or impossible. The obvious way to
            begin is to let the majority decide.
          </p>
        </>
      }
      question={`Which makes fewer mistakes: the vote of all ${workers}, or one careful worker alone?`}
      options={["The vote", "They are about equal", "The careful worker"]}
      right={3}
      answer={`The vote gets ${at(first.rounds, 0).wrong} labels wrong. No careful worker gets more than ${Math.max(...careful.map((worker) => at(first.mistakes, worker)))} wrong.`}
      why={
        <>
          <p>
            A vote trusts everyone alike, so guessers add noise and the contrary worker cancels a
            careful one. Flip a wrong answer above a wrong vote: it makes no difference whose.
          </p>
          <p>
            Now compare rows {listed(careful.map(letter))}. Careful workers agree with each other,
            and you can see that without knowing the truth.
          </p>
        </>
      }
      equations={[
        [
          "Task j has a label v, and worker i gives the answer L. Both are +1 or −1. In Dawid and Skene’s model, each worker is right with a chance q of their own.",
          tex`P(L_{ij} = v_j) = q_i`,
        ],
        ["The vote ignores q.", tex`\hat v_j = \operatorname{sign} \sum_i L_{ij}`],
      ]}
      controls={
        settings.value.flips.length > 0 && (
          <button type="button" onClick={() => settings.set({ flips: [] })}>
            Undo the flips
          </button>
        )
      }
    >
      <Grid
        grid={grid}
        flips={settings.value.flips}
        onFlips={(flips) => settings.set({ flips })}
        labels={at(grid.rounds, 0)}
        name="Vote"
        truthShown={props.shown}
        noteTitle="Worker"
        note={(worker) =>
          props.shown ? (
            <>
              {grid.kinds[worker]} <small class="muted">{grid.mistakes[worker]} wrong</small>
            </>
          ) : (
            <span class="muted">?</span>
          )
        }
      />
    </Frame>
  );
}

export const vote = scene("vote", "Ask a crowd, and take a vote", settings, Scene);
