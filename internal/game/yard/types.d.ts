// What viewer.js is given, as frame.go makes it. Tickets and kinds of link have their protocol codes.

interface YardScene {
  width: number;
  height: number;
  /** x and y by station number. */
  places: [number, number][];
  /** Kind and the two stations. */
  links: [number, number, number][];
  /** Points on the middle of the Thames. */
  river: number[][];
  /** The stations round each park. */
  parks: number[][];
  revealTurns: number[];
}

interface YardPosition {
  /** Mr. X's station, or 0 when the frame may not tell. */
  x: number;
  xTickets: number[];
  officers: number[];
  officerTickets: number[][];
  /** One entry a turn. The ticket is -1 for a pass, and `double` marks the first half of a double move. */
  log: { ticket: number; station?: number; double?: boolean }[];
  lastTurn: number;
  /** Where Mr. X can be, as far as the police know. */
  possible: number[];
  ending?: "captured" | "escaped" | "stranded" | "mrx-fault" | "police-fault";
}

interface YardMove {
  to: number;
  ticket: number;
}

/** One of the moves that make up a person's answer. */
interface YardSlot {
  from: number;
  options: YardMove[];
  choice?: YardMove;
}
