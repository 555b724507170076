import type { VNode } from "preact";
import type { MessageEdge, MessageGraph } from "#core";
import { media } from "../../shell/display";
import { at, letter, percent } from "../numbers";

const cramped = media("(max-width: 1100px)");

interface Props {
  graph: MessageGraph;
  /** Half-rounds done. On odd ones the workers speak, and on even ones the tasks. */
  turn: number;
  /** The edge whose message is being followed. */
  followed: number;
  onFollow: (edge: number) => void;
  /** What the picture says, for someone who cannot see it. */
  label: string;
}

/** The messages of one half-round, and the workers and tasks as they then stand. */
export function stateAt({ rounds }: MessageGraph, turn: number) {
  const [workersSpeak, round] = [turn % 2 === 1, rounds[Math.ceil(turn / 2) - 1]];
  return {
    workersSpeak,
    messages: workersSpeak ? round?.to_task : round?.to_worker,
    accuracies: rounds[Math.ceil(turn / 2) - 1]?.accuracies,
    chances: rounds[Math.floor(turn / 2) - 1]?.chances,
  };
}

/** The other edges of a message's sender, which are all that the message depends on. */
export function sources(
  edges: MessageEdge[],
  edge: MessageEdge,
  fromWorker: boolean,
): MessageEdge[] {
  const sender = fromWorker ? "worker" : "task";
  return edges.filter((other) => other !== edge && other[sender] === edge[sender]);
}

/** Workers face tasks, with a line for each answer and a message travelling along each line. */
export function Graph({ graph, turn, followed, onFollow, label }: Props): VNode {
  const { edges } = graph;
  const { workersSpeak, messages, accuracies, chances } = stateAt(graph, turn);
  const upright = cramped.value;
  // `depth` runs from the workers at 0 to the tasks at 1.
  const place = (index: number, depth: number): [number, number] =>
    upright ? [62 + 216 * depth, 48 + 88 * index] : [130 + 140 * index, 66 + 300 * depth];
  const beside = (index: number, depth: number) =>
    place(index, depth + (depth ? 1 : -1) * (upright ? 0.185 : 0.13));
  const inputs = turn > 0 ? sources(edges, at(edges, followed), workersSpeak) : [];
  const roleOf = (edge: MessageEdge): string =>
    edge === edges[followed] ? "followed" : inputs.includes(edge) ? "source" : "other";
  const nodes = (side: "worker" | "task") => [...new Set(edges.map((edge) => edge[side]))];
  const text = ([x, y]: [number, number], words: string, kind?: string) => (
    <text x={x} y={y} class={kind}>
      {words}
    </text>
  );
  const moved = ([x, y]: [number, number]): string => `${x}px ${y}px`;

  return (
    <svg
      class="graph"
      viewBox={upright ? "0 0 340 425" : "0 0 740 430"}
      role="img"
      aria-label={label}
    >
      {text(upright ? [45, 10] : [44, 66], "workers", "side")}
      {text(upright ? [295, 10] : [44, 366], "tasks", "side")}
      {!upright && turn > 0 && text([44, 27], "accuracy", "note")}
      {!upright && turn > 1 && text([44, 405], "chance of yes", "note")}
      {edges.map((edge, index) => {
        const path = `M${place(edge.worker, 0)}L${place(edge.task, 1)}`;
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list under the picture does the same by keyboard.
          <g key={index} class={`edge ${roleOf(edge)}`} onClick={() => onFollow(index)}>
            <path d={path} class="reach" />
            <path d={path} class={edge.yes ? "yes" : "no"} />
          </g>
        );
      })}
      {nodes("worker").map((worker) => {
        const [cx, cy] = place(worker, 0);
        return (
          <g key={worker} class="node">
            <circle cx={cx} cy={cy} r={19} />
            {text([cx, cy], letter(worker))}
            {accuracies && text(beside(worker, 0), percent(at(accuracies, worker)), "value")}
          </g>
        );
      })}
      {nodes("task").map((task) => {
        const [x, y] = place(task, 1);
        return (
          <g key={task} class="node">
            <rect x={x - 18} y={y - 18} width={36} height={36} rx={5} />
            {text([x, y], `${task + 1}`)}
            {chances && text(beside(task, 1), percent(at(chances, task)), "value")}
          </g>
        );
      })}
      {messages?.map((chance, index) => {
        const edge = at(edges, index);
        const along = (depth: number) =>
          place(edge.worker + depth * (edge.task - edge.worker), depth);
        const [from, to] = workersSpeak ? [0, 0.8] : [1, 0.2];
        return (
          <g
            key={`${turn} ${index}`}
            class={`message ${roleOf(edge)}`}
            style={{ "--from": moved(along(from)), translate: moved(along(to)) }}
          >
            <rect x={-13} y={-8.5} width={26} height={17} rx={8.5} />
            <text>{percent(chance).slice(0, -1)}</text>
          </g>
        );
      })}
    </svg>
  );
}
