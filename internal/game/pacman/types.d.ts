// The types of the viewer.

/** Scene, Pac and Position are what frame.go sends. */
export interface Scene {
  rows: string[];
  fog: boolean;
  listsDead: boolean;
}

export interface Pac {
  seat: number;
  id: number;
  type: "N" | "R" | "P" | "S";
  track: number[];
  bumps?: number[];
  route?: string;
  speed?: number;
  cooldown?: number;
  dies?: boolean;
  message?: string;
}

export interface Position {
  /** A bit for each cell, in base 64. */
  pellets: string;
  supers?: number[];
  pacs: Pac[];
}

export interface Point {
  x: number;
  y: number;
}

/** One step that a pac took or tried. Its times are parts of the turn. */
export interface Leg {
  begin: number;
  end: number;
  from: Point;
  to: number;
  way: Point;
  blocked: boolean;
}

/** A pac's turn, ready to draw. */
export interface Actor {
  pac: Pac;
  /** The same pac a turn earlier. */
  before: Pac;
  /** Its turn before this one. */
  earlier?: Actor;
  legs: Leg[];
  facing: Point;
  /** Infinity for a survivor. */
  diesAt: number;
}

export interface Turn {
  actors: Actor[];
  /** By cell, with those eaten during the turn. */
  pellets: Map<number, { big: boolean; eatenAt: number }>;
}

/** How a maze lies on the screen. */
export interface Layout {
  columns: number;
  rows: number;
  /** A cell's sides in CSS pixels, along the maze's own x and y. */
  cell: Point;
  /** The maze's x runs down the screen, and its y across. */
  turned: boolean;
}

export interface Brush {
  g: CanvasRenderingContext2D;
  /** CSS pixels per cell. */
  unit: number;
  /** The radii, in cells, of what is a circle of one unit on the screen. */
  round: Point;
  turned: boolean;
  /** The values of the CSS variables of these names. */
  colours: Record<"floor" | "fog" | "wall" | "wall-edge" | "crumb" | "ink" | "text" | "text-muted" | "surface", string>;
  seats: string[];
}
