// What the player shell is given: player.Data in Go.

interface PlayerSeat {
  name: string;
  /** Absent when all seats are alike. */
  role?: LocaleText;
  /** 0 until the match is over. */
  rank: number;
  /** The final one of an installed game, whose last frame need not have it. */
  score?: number;
  /** The whole sentence, with its turn. */
  fault?: LocaleText;
  /** Whether the reader may see this seat's stderr. */
  stderr?: boolean;
  /** Set by a page, for theatre mode to show under the name. */
  note?: string;
}

/** One question to a seat, and what came of it. */
interface PlayerExchange {
  seat: number;
  turn: number;
  input: string;
  answer: string;
  ms: number;
  /** The input was delivered, and no answer was wanted. */
  inputOnly?: boolean;
  stderr?: string;
  /** The "@draw" lines, which `stderr` lacks. */
  drawing?: string;
  fault?: LocaleText;
}

interface PlayerData {
  scene: unknown;
  seats: PlayerSeat[];
  frames: GameFrame[];
  /** steps[n] led to frames[n]. A seat may have several exchanges in one. */
  steps: PlayerExchange[][];
  /** Why the match ended, if its game says so. */
  ending?: LocaleText;
  /** More frames are to come. This and the next two are set only in a show: player.Part in Go. */
  unfinished?: boolean;
  frameMillis?: number;
  keepsScore?: boolean;
}

/** Something to mark on the timeline. */
interface PlayerMoment {
  index: number;
  turn: number;
  seat: number;
  kind: string;
  text: string;
}

/** How a page that has more than a replay on it mounts the player. */
interface PlayerOptions {
  /** Stops the player, and removes what it has added outside its root. */
  signal?: AbortSignal;
  /** The height that the stage may take, in pixels. It is read again on the window's `resize`. */
  room?: () => number;
  /** The match's own address. The player then leaves the page's address alone. */
  link?: string;
  /** Tells how the match ends from the start. By default the player does as the reader last chose. */
  spoilers?: boolean;
  /** What theatre mode is headed by. */
  title?: string;
}

interface TheatreOptions {
  /** Stops the theatre and removes it. */
  signal?: AbortSignal;
  title?: string;
  /** False leaves out the buttons and keys. */
  controls?: boolean;
  /** By default it plays unless the reader wants no motion. */
  autoplay?: boolean;
  /** The match's own page, for a button that leads there. */
  link?: string;
  /** What a button that leaves theatre mode does. Without it, the button is for full screen. */
  leave?: () => void;
}

/** What a line of debug drawing shows. Lengths are in the picture's coordinates. */
interface Figure {
  kind: "cell" | "path" | "polygon" | "rectangle" | "circle" | "text" | "number" | "heat";
  points: number[][];
  radius?: number;
  /** By point. NaN is no value. */
  values?: number[];
  texts?: string[];
}

interface Mark extends Figure {
  layer: string;
  colour?: string;
  opacity: number;
  /** A cell's width and height. */
  cell: number[];
}
