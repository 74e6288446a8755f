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
  fault?: LocaleText;
}

interface PlayerData {
  scene: unknown;
  seats: PlayerSeat[];
  frames: GameFrame[];
  /** steps[n] led to frames[n]. A seat may have several exchanges in one. */
  steps: PlayerExchange[][];
}

/** Something to mark on the timeline. */
interface PlayerMoment {
  index: number;
  turn: number;
  seat: number;
  kind: string;
  text: string;
}
