// What `satpuzzle/web/desk` sends.

import type { Item, Picture, Point } from "../types.js";

/** A board, which may be half made. Only Python looks further into it. */
export interface Work {
  kind: string;
  shape: [rows: number, columns: number];
  notes: Record<string, string>;
}

export interface Setup {
  id: string;
  file: string | null;
  is_open_ended: boolean;
  kinds: { kind: string; name: string }[];
}

export interface Tool {
  name: string;
  help: string;
  group: string;
  gesture: "select" | "tap" | "paint" | "line" | "trace";
  pad: string[];
  colour: string | null;
  icon: string;
  /** Which of the view's `placings` it works on. */
  placing: number;
}

export interface Control {
  name: string;
  sort: "switch" | "number" | "choice" | "text" | "colour";
  value: string;
  help: string;
  choices: string[];
}

/** Words about some places on the board. */
export interface Remark {
  words: string;
  at: Point[];
}

export interface View {
  work: Work;
  name: string;
  picture: Picture;
  text: string;
  file_name: string;
  fault: Remark | null;
  tools: Tool[];
  placings: Point[][];
  contents: [x: number, y: number, words: string][];
  controls: Control[];
  statements: string[];
  formats: string[];
  has_grid: boolean;
  /** After a key, all that has been typed at the cursor. */
  typed?: string;
}

export interface Kit {
  swatches: Record<string, Picture | null>;
  rules: string[];
}

export type Edit =
  | { tool: string; at: Point[]; erases?: boolean }
  | { tool: string; at: Point[]; key: string; typed: string }
  | { control: string; value: string }
  | { remove: string }
  | { resize: [number, number] }
  | { clear: true };

export interface Overlay {
  fills: Item[];
  marks: Item[];
  over: Item[];
  is_solid: boolean;
}

export interface Verdict {
  status: "unique" | "multiple" | "unsolvable";
  heading: string;
  words: string;
  overlays: Overlay[];
  more: string[];
}

export interface Change extends Remark {
  work: Work;
}
