import type { VNode } from "preact";
import type { ReportRequest, Statistic } from "#full";
import { Copyable } from "../../controls/copyable";
import { count, fixed, percent } from "../../shell/format";
import { Analysis } from "./analysis";
import { Headline, type PanelProps, spelt } from "./parts";

const REQUEST: ReportRequest = { parts: ["agreement"] };

function Coefficient(props: {
  name: string;
  statistic: Statistic;
  write?: (value: number) => string;
}): VNode {
  const { name, statistic, write = (value) => fixed(value, 3) } = props;
  const [value, remark] = spelt(statistic, write);
  return (
    <Headline name={name} value={value}>
      {remark}
    </Headline>
  );
}

export function Agreement({ source }: PanelProps): VNode {
  return (
    <Analysis source={source} request={REQUEST}>
      {({ agreement, paragraph }) =>
        agreement &&
        paragraph && (
          <>
            <dl class="headlines">
              <Coefficient name="Krippendorff’s α" statistic={agreement.alpha_nominal} />
              <Coefficient name="Ordinal α" statistic={agreement.alpha_ordinal} />
              <Coefficient name="Fleiss’ κ" statistic={agreement.kappa} />
              <Coefficient name="Pairs that agree" statistic={agreement.observed} write={percent} />
            </dl>
            <div class="prose">
              <p>
                α and κ say how well the workers agree beyond chance: 1 is perfect, and 0 is no
                better than guessing. Ordinal α counts a near miss for less. Papers usually ask for
                0.8, or 0.667 for tentative conclusions. These figures judge single answers; labels
                that combine several can be good even when they are low.
              </p>
              <p class="help">
                The ranges are 95% intervals, from resampling the {count(agreement.tasks)} tasks
                that have two or more answers.
              </p>
            </div>
            <div class="stack paragraph">
              <h3>For a paper’s methods section</h3>
              <Copyable
                label="Paragraph"
                rows={11}
                text={[paragraph.text, paragraph.references.join("\n")].join("\n\n").trim()}
              />
            </div>
          </>
        )
      }
    </Analysis>
  );
}
