import type { FigureEntry } from "#full";

/** The two works, each with the start of its figures' names. */
export const SOURCES = [
  {
    prefix: "paper",
    heading: "The paper",
    authors: "Schmidt and Zdeborová (2020)",
    title:
      "Dense limit of the Dawid–Skene model for crowdsourcing and regions of sub-optimality of message passing algorithms",
  },
  {
    prefix: "slides",
    heading: "The slides",
    authors: "Liu, Peng and Ihler (2012)",
    title: "A graphical model approach for crowdsourcing",
  },
];

export const linkTo = ({ name }: FigureEntry): string => `#/figures/${name}`;
