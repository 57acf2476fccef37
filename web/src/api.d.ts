// What the page and `crates/view` say to each other. The page posts a `Request` to `api`, with the token in an
// `Authorization: Bearer` header, and gets an `Answer`. A post to `interrupt` cuts a long command short.

export interface Request {
  /** A line of the console. Every control of the page is one. */
  command?: string;
  /** Milliseconds after which a command that moves the run stops early, with no message. */
  patience?: number;
  /** A line of the console to complete, in the place of a command. */
  complete?: string;
  /** Leave out what takes a replay to find: `history`, `futures` and the marks on beliefs. */
  brief?: boolean;
  /** Only the agents, and the beliefs, that contain this text. */
  agents?: string;
  beliefs?: string;
  /** If the view has this revision still, the answer has none. For polling, which is what reloads a saved source. */
  seen?: number;
}

export interface Answer {
  reply: Reply | null;
  view: View | null;
}

export type Reply =
  /** Plain text, to be shown in a fixed-width font. */
  | { kind: "text" | "error"; text: string }
  | ({ kind: "why" } & Explanation)
  /** Each word can replace the line from the character `start` on. */
  | { kind: "completions"; start: number; words: string[] };

export interface View {
  /** It changes whenever anything here may have. */
  revision: number;
  title: string;
  /** It may be too large for a number. */
  seed: string;
  /** Parameters, and then the counts of agents. Each value is a term. */
  settings: Pair[];
  /** Why the sources did not load. The run shown is then the last that did, or an empty one. */
  errors: string[];

  /** What a position counts. */
  unit: "tick" | "round";
  position: number;
  /** The latest position that the run has come to. */
  furthest: number;
  /** Where the run ends, once that is known. */
  last: number | null;
  time_us: number;
  /** Why the run ends here, if it does. */
  stop: string | null;
  /** The chosen agent is shown after this reasoning cycle, of those that it takes before the next position. */
  cycle: { number: number; count: number; summary: string; place: Place | null } | null;
  /** The breakpoint that the last command stopped at. */
  halt: string | null;
  breakpoints: string[];

  /** At most 200. `world` comes first if there is one. */
  agents: string[];
  agent_count: number;
  mind: Mind | null;
  /** What the chosen agent has lately done, oldest first. */
  history: Happening[] | null;
  futures: Futures | null;

  picture: Picture | null;
  /** Where the chosen agent is in the picture. */
  marker: Point | null;
  /** The latest 200 of each, oldest first. */
  mail: Letter[];
  log: { position: number; kind: "print" | "log" | "warning" | "error"; text: string }[];
  measures: Pair[];
  /** Up to the furthest position, thinned to at most 1,000 points. */
  series: { positions: number[]; lines: { name: string; values: (number | null)[] }[] };
}

export interface Pair {
  name: string;
  value: string;
}

export interface Letter {
  position: number;
  from: string;
  to: string;
  performative: string;
  content: string;
}

/** One line of a source, split round the part that is meant. */
export interface Place {
  file: string;
  line: number;
  before: string;
  text: string;
  after: string;
}

/** A field named `why` is a command that explains the thing. */
export interface Mind {
  name: string;
  /** At most 300. A removed one was there a position, or a cycle, earlier. */
  beliefs: { text: string; sources: string[]; change: "added" | "removed" | null; why: string | null }[];
  belief_count: number;
  events: string[];
  mailbox: string[];
  intentions: { id: number; state: string; frames: Frame[]; hidden: number }[];
  /** The state of its architectures. */
  panels: Panel[];
  /** `toggle` is a command that sets or clears a breakpoint. */
  plans: { trigger: string; place: Place | null; has_breakpoint: boolean; toggle: string }[];
}

/** Innermost first. */
export interface Frame {
  goal: string;
  /** The step that it is at. */
  place: Place | null;
  why: string;
}

export interface Panel {
  title: string;
  columns: string[];
  /** With depths, the rows are a tree in preorder. */
  rows: { depth: number; cells: string[]; is_chosen: boolean }[];
}

export interface Happening {
  position: number;
  /** Such as `action`, `failure`, `plan`, `sent`, `received`, `print`, `nominate` or `censor`. */
  kind: string;
  text: string;
  why: string | null;
}

export interface Explanation {
  title: string;
  /** Sentences. Backquotes mark code. */
  facts: { text: string; place: Place | null }[];
  /** The goals that led to it. */
  frames: Frame[];
  /** Innermost first. */
  choices: {
    title: string;
    options: { text: string; verdict: "chosen" | "outranked" | "inapplicable"; reason: string; place: Place | null }[];
  }[];
}

/** The chosen agent's latest look ahead. */
export interface Futures {
  position: number;
  goal: string;
  /** In the order that they were tried. `count` includes those left out. */
  tried: Future[];
  count: number;
  chosen: Future;
}

export interface Future {
  actions: string[];
  /** `achieved`, `problem`, `no_way`, or what ran out. */
  end: string;
  problem: string | null;
  certainty: number;
  /** Where its actions lead in the picture. It may be empty. */
  trail: Point[];
}

export type Point = [number, number];

/** Y grows downward. A shape's place is its centre, so the cell (0, 0) of a grid spans -0.5 to 0.5. */
export interface Picture {
  /** Left, top, width and height. */
  bounds: [number, number, number, number];
  is_grid: boolean;
  /** Each is `#rrggbb`, or `ink` for the colour of text. */
  colours: string[];
  /** From the back to the front. */
  shapes: Shape[];
}

/**
 * Kind, X, Y, size and a place in `colours`. Then, only if needed: a label (for `text`, the text), and a point, which is
 * where a `line` ends or the heading of a `triangle`. A size is a width or diameter. For a line it scales the stroke.
 */
export type Shape = [
  "square" | "circle" | "triangle" | "text" | "line",
  number,
  number,
  number,
  number,
  (string | null)?,
  Point?,
];
