import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { newSeed } from "#core";
import type { Figure, FigureEntry, FigurePanel } from "#full";
import { Chart } from "../chart/chart";
import { Progress } from "../controls/progress";
import { useDrop } from "../data/drop";
import { openInData } from "../data/open";
import { PUBLISHED } from "../data/published/sets";
import { integer } from "../link/codecs";
import { formatLink } from "../link/format";
import { Settings } from "../link/settings";
import { display } from "../shell/display";
import { download } from "../shell/download";
import { sentence, unbroken } from "../shell/format";
import { AskForAnswers, give } from "./answers";
import { type Drawing, given, useDrawing } from "./engine";
import { linkTo, SOURCES } from "./sources";

export const seeding = new Settings({ seed: integer(1, 0, Number.MAX_SAFE_INTEGER) });

/** The link that opens a panel's settings in the view where they can be changed. */
function homeOf({ view, settings, plot }: FigurePanel): string {
  const entries = [...settings];
  if (settings.some(([name]) => name === "samples")) {
    entries.unshift(["tab", "sweep"]);
    if (plot.y.scale === "log") entries.push(["log_error", "1"]);
  }
  return formatLink(view, entries);
}

function Panel({ name, panel }: { name: string; panel: FigurePanel }): VNode {
  const { letter, plot, view, settings } = panel;
  const brief = settings.filter(([name]) => name !== "series");
  const home = view === "explore" ? "Explore" : "Simulate";
  return (
    <Chart
      id={`${name}-${letter}`}
      plot={plot}
      settings={brief.map((pair) => pair.join(" = ")).join(", ")}
    >
      {view !== "data" && (
        <a
          href={homeOf(panel)}
          target={display.value.embed ? "_blank" : undefined}
          title={`Open in ${home}`}
          aria-label={`Change in ${home}: ${plot.title}`}
        >
          Change
        </a>
      )}
    </Chart>
  );
}

interface ToolbarProps {
  name: string;
  drawing: Drawing;
  full: boolean;
  setFull: (full: boolean) => void;
}

function Toolbar({ name, drawing: { figure, done, files }, full, setFull }: ToolbarProps): VNode {
  const save = (format: "svg" | "csv", type: string): VNode => (
    <button
      type="button"
      disabled={!files}
      onClick={() => download(`crowdphase-${name}.${format}`, files?.[format] ?? "", type)}
    >
      Save {format.toUpperCase()}
    </button>
  );
  const size = figure?.size ? `Each point: ${figure.size}.` : "Exact theory: nothing is sampled.";
  return (
    <div class="toolbar controls row spread">
      {full && !files ? (
        <Progress label="Refining" done={done} onCancel={() => setFull(false)} />
      ) : (
        <div class="row">
          <span role="status" class="muted">
            {files ? size : "Working it out…"}
          </span>
          {!files && <progress aria-label="Working it out" value={done} />}
          {figure?.full_size && !full && (
            <button type="button" class="primary" onClick={() => setFull(true)}>
              Refine to {figure.full_size}
            </button>
          )}
          {figure?.size && (
            <button type="button" onClick={() => seeding.set({ seed: newSeed() })}>
              Draw again
            </button>
          )}
        </div>
      )}
      {/* These save every panel, which would mislead beside one alone. */}
      {!figure?.panels.some(({ letter }) => display.value.chart === `${name}-${letter}`) && (
        <div class="row">
          {save("svg", "image/svg+xml")}
          {save("csv", "text/csv")}
        </div>
      )}
    </div>
  );
}

function Caption({ entry: { see, ours, differs } }: { entry: FigureEntry }): VNode {
  const parts = [
    ["What to see", see],
    ["Our settings", ours],
    ["Where we differ", differs],
  ];
  return (
    <dl class="caption">
      {parts
        .filter(([, text]) => text)
        .map(([heading, text]) => (
          <div key={heading}>
            <dt>{heading}</dt>
            <dd>{unbroken(text ?? "")}</dd>
          </div>
        ))}
    </dl>
  );
}

interface Props {
  entry: FigureEntry;
  entries: FigureEntry[];
}

function Neighbours({ entry, entries }: Props): VNode {
  const place = entries.indexOf(entry);
  const [before, after] = [entries[place - 1], entries[place + 1]];
  return (
    <nav class="neighbours row spread" aria-label="Other figures">
      <span>{before && <a href={linkTo(before)}>← {before.title}</a>}</span>
      <span>{after && <a href={linkTo(after)}>{after.title} →</a>}</span>
    </nav>
  );
}

export function FigurePage({ entry, entries }: Props): VNode {
  const { name, label, title, needs, columns } = entry;
  const [{ seed }, files] = [seeding.value, needs ? given.value[needs] : undefined];
  const small = useMemo(
    () => (needs && !files ? undefined : { name, request: { seed }, files }),
    [seed, files],
  );
  // Refining belongs to one order, so new files or a new seed start small again.
  const [refining, setRefining] = useState<typeof small>();
  const full = small !== undefined && refining === small;
  const large = useMemo(
    () => (full ? { ...small, request: { seed, full } } : undefined),
    [full, small],
  );
  const [quick, refined] = [useDrawing(small), useDrawing(large)];
  const drawing = full && !refined.error ? refined : quick;
  const error = quick.error ?? refined.error;
  // The last figure keeps its place, and its buttons their focus, until the next one starts to fill in.
  const last = useRef<Figure>(undefined);
  last.current = small && !quick.error ? (drawing.figure ?? last.current) : undefined;
  const figure = last.current;
  const take = (dropped: File[]): void => void (needs && give(needs, dropped));
  const hovering = useDrop(take);
  const [labels, truth] = files ?? [];

  return (
    <article class="stack" data-hovering={(needs && hovering) || undefined}>
      <header>
        <p class="eyebrow">
          <a href="#/figures">All figures</a> ·{" "}
          {SOURCES.find(({ prefix }) => name.startsWith(prefix))?.authors} · {label}
        </p>
        <h2>{title}</h2>
      </header>
      {(error ?? figure?.note) && (
        <p class="notice" role="alert">
          {sentence(error ?? figure?.note ?? "")}
        </p>
      )}
      {needs && (!files || quick.error) ? (
        <AskForAnswers set={needs} onFiles={take} />
      ) : (
        <>
          <Toolbar
            name={name}
            drawing={{ ...drawing, figure }}
            full={drawing === refined}
            setFull={(wanted) => setRefining(wanted ? small : undefined)}
          />
          <div class="panels" data-columns={columns}>
            {figure?.panels.map((panel) => (
              <Panel key={panel.letter} name={name} panel={panel} />
            ))}
          </div>
          {needs && labels && (
            <p class="row help">
              <span>
                From {labels.name}.{figure?.note ? "" : ` Collected by ${PUBLISHED[needs].credit}.`}
              </span>
              <button type="button" class="link" onClick={() => openInData(labels, truth)}>
                Change the methods in Your data
              </button>
              <button type="button" class="link" onClick={() => give(needs)}>
                Use other files
              </button>
            </p>
          )}
        </>
      )}
      <Caption entry={entry} />
      <Neighbours entry={entry} entries={entries} />
    </article>
  );
}
