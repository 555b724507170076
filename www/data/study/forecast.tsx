import type { VNode } from "preact";
import type { Outlook, Report, ReportRequest } from "#full";
import { count, percent } from "../../shell/format";
import { Analysis } from "./analysis";
import { Download, Figure, Headline, Listing, type PanelProps, Skipped } from "./parts";

const REQUEST: ReportRequest = {
  parts: ["forecast", "next-tasks"],
  charts: ["forecast"],
  tables: ["next-tasks"],
  rows: 10,
};

function Wrong({ when, outlook }: { when: string; outlook: Outlook }): VNode {
  const [low, high] = [outlook.low, outlook.high].map(percent);
  return (
    <Headline name={`Wrong ${when}`} value={percent(outlook.error)}>
      {low === high ? "measured" : `probably ${low} to ${high}`}
    </Headline>
  );
}

function NextTasks({ report }: { report: Report }): VNode {
  const { next_tasks } = report;
  if (!next_tasks?.total) return <p>No task is in enough doubt to be worth another answer.</p>;
  return (
    <div class="stack next">
      <Download heading="Tasks most worth another answer" name="next tasks" report={report} />
      <Listing
        label="Tasks most worth another answer"
        headings={["Task", "Label so far", "Confidence", "Answers"]}
        rows={next_tasks.rows.map(({ task, label, confidence, answers }) => [
          task,
          label ?? "–",
          label === null ? "–" : percent(confidence),
          count(answers),
        ])}
      />
      <p class="help">
        Doubtful tasks with few answers come first. Buying from the top of the list goes further
        than buying evenly; the download ranks all {count(next_tasks.total)}.
      </p>
    </div>
  );
}

export function Forecast({ source }: PanelProps): VNode {
  return (
    <Analysis source={source} request={REQUEST}>
      {(report) => {
        const { forecast, charts } = report;
        return (
          <>
            {forecast ? (
              <div class="beside">
                <div class="stack">
                  <h3>Are more answers worth buying?</h3>
                  <dl class="headlines">
                    <Wrong when="now" outlook={forecast.now} />
                    <Wrong
                      when={`with ${forecast.doubled.answers} answers`}
                      outlook={forecast.doubled}
                    />
                  </dl>
                  <p class={forecast.too_wide ? "notice" : "lead"}>{forecast.advice}</p>
                </div>
                <Figure id="forecast" plot={charts[0]}>
                  The curve replays these workers on imagined tasks, allowing for tasks that fool
                  everyone.{" "}
                  {forecast.known > 0
                    ? `Its level rests on ${count(forecast.known)} known labels.`
                    : "With no known labels, its level rests on the workers’ agreement alone."}{" "}
                  On real crowds the band has held the truth 8 times in 10.
                </Figure>
              </div>
            ) : (
              <Skipped report={report} />
            )}
            <NextTasks report={report} />
          </>
        );
      }}
    </Analysis>
  );
}
