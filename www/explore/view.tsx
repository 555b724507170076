import "./explore.css";
import type { VNode } from "preact";
import type { Phase } from "#core";
import { Section } from "../controls/section";
import { crowdOverview } from "../crowd/overview";
import { MorePriors } from "../crowd/priors";
import { crowd } from "../crowd/settings";
import { CrowdSliders } from "../crowd/sliders";
import { Verdict } from "../crowd/verdict";
import { Charts } from "./charts";
import { LiveRuns } from "./live";
import { switches } from "./settings";
import { ThresholdList } from "./thresholds";

export const settings = [crowd, switches];

/** The noise at which the paper's crowd is in each phase. */
const EXAMPLES: Record<Phase, number> = { easy: 0.015, hard: 0.025, impossible: 0.035 };

export function View(): VNode {
  return (
    <div class="explore workbench">
      <p class="intro">
        A crowd answers yes-or-no questions, but most workers only guess, and nobody knows which.
        Can the true labels be recovered, and can a fast algorithm,{" "}
        <abbr title="approximate message passing">AMP</abbr>, do it?
      </p>
      <div class="stage">
        <CrowdVerdict />
        <Charts />
      </div>
      <div class="side">
        <div class="controls">
          <CrowdSliders />
        </div>
        <fieldset class="jumps" aria-label="Jump to an example">
          {(Object.keys(EXAMPLES) as Phase[]).map((phase) => (
            <button
              key={phase}
              type="button"
              title={`Jump to an example of the ${phase} phase`}
              onClick={() => crowd.set({ ...crowd.initial, delta: EXAMPLES[phase] })}
            >
              <span class={`key ${phase}`} /> {phase}
            </button>
          ))}
        </fieldset>
        <LiveRuns />
        <Section title="Thresholds">
          <ThresholdList />
        </Section>
        <MorePriors />
        <details>
          <summary>Reading the charts</summary>
          <dl class="glossary">
            <dt>AMP</dt>
            <dd>
              Approximate message passing judges the workers by the labels and the labels by the
              workers, in turn. No fast method is known to do better.
            </dd>
            <dt>Overlap</dt>
            <dd>How well the estimated labels match the true ones, from 0 (not at all) to 1.</dd>
            <dt>Exit chart</dt>
            <dd>
              One step of AMP takes the overlap up or down to the curve. It stops where the curve
              meets the diagonal.
            </dd>
            <dt>Free energy φ</dt>
            <dd>
              AMP rolls downhill to the nearest valley. The best possible estimate, the
              Bayes-optimal one, is in the deepest.
            </dd>
            <dt>Informed, oracle, majority</dt>
            <dd>
              AMP started at the truth; someone who knows which workers to trust; and a plain vote.
            </dd>
            <dt>Tricritical point</dt>
            <dd>Where the hard phase closes.</dd>
          </dl>
        </details>
      </div>
    </div>
  );
}

function CrowdVerdict(): VNode {
  return <Verdict overview={crowdOverview.value} />;
}
