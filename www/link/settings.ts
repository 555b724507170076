import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../shell/notices";
import type { Codec } from "./codecs";

export type Table<Values> = { [Name in keyof Values]: Codec<Values[Name]> };

/** What the address bar needs of a group of settings. */
export interface Linked {
  names: string[];
  /** Takes every setting from a link, and returns what was wrong with it. */
  load(query: URLSearchParams): string[];
  entries(): [string, string][];
}

/** A group of settings. One table gives their types, their first values and their form in a link. */
export class Settings<Values extends object> implements Linked {
  readonly names: (keyof Values & string)[];
  readonly initial: Values;
  readonly #state: Signal<Values>;

  /** `check` throws if the values do not go together, or are out of the engine's range. */
  constructor(
    readonly table: Table<Values>,
    readonly check: (values: Values) => void = () => {},
  ) {
    this.names = Object.keys(table) as (keyof Values & string)[];
    this.initial = Object.fromEntries(
      this.names.map((name) => [name, table[name].initial]),
    ) as Values;
    this.#state = signal(this.initial);
  }

  /** A new object after each change. A component that reads it follows it. */
  get value(): Values {
    return this.#state.value;
  }

  /** Throws, and changes nothing, if `check` refuses the result. */
  set(changes: Partial<Values>): void {
    const values = { ...this.#state.peek(), ...changes };
    this.check(values);
    this.#state.value = values;
  }

  /** Sets one number from a field, with any `also`, refusing what a link could not hold. */
  entry(name: keyof Values & string, label: string = name, also: Partial<Values> = {}) {
    return (value: number): void =>
      this.set({ ...also, [name]: this.table[name].read(`${value}`, label) });
  }

  load(query: URLSearchParams): string[] {
    const problems: string[] = [];
    const wanted = { ...this.initial };
    const succeeds = (step: () => void, log = problems): boolean => {
      try {
        step();
        return true;
      } catch (error) {
        log.push(messageOf(error));
        return false;
      }
    };
    const given = this.names.filter((name) => query.has(name));
    for (const name of given) {
      succeeds(() => {
        wanted[name] = this.table[name].read(query.get(name) ?? "", name);
      });
    }
    // Values may be valid only together, so they go in one by one only if the whole is refused.
    if (!succeeds(() => this.set(wanted), [])) {
      this.#state.value = this.initial;
      for (const name of given) succeeds(() => this.set({ ...this.value, [name]: wanted[name] }));
    }
    return problems;
  }

  entries(values: Values = this.value): [string, string][] {
    return this.names.flatMap((name): [string, string][] => {
      const { write, initial, always } = this.table[name];
      return always || write(values[name]) !== write(initial) ? [[name, write(values[name])]] : [];
    });
  }
}
