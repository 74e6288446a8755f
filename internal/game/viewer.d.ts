// The contract between the player shell and a game's viewer.js, an ES module that exports `createViewer`
// (a CreateViewer). It may import only its own "./viewer.NAME.js". Its optional viewer.css is loaded with it,
// and may import "viewer.NAME.css".

/** One text by language, as locale.Text. */
interface LocaleText {
  en: string;
  ja: string;
  [language: string]: string | undefined;
}

/** Looks a text up in the catalogue of the reader's language. The values take the places of its verbs, which are all %s. */
type Translate = (english: string, ...values: any[]) => string;

/** One position, as game.Frame. Frame 0 is the start, and frame n follows step n. */
interface GameFrame<Data = any> {
  turn: number;
  scores: number[];
  events?: { kind: string; seat: number; text: LocaleText }[];
  data: Data;
}

interface ViewerContext<Scene = any> {
  /** What State.Scene returned. */
  scene: Scene;
  /** All frames so far. The array grows while a person plays, and in a show. */
  frames: GameFrame[];
  /** The players' names by seat. They are users' text: never parse them as HTML. */
  names: string[];
  /** For a built-in game, a Translate. An installed game has no catalogue, so its viewer gives both: t(english, japanese). */
  t: Translate;
  /** Aborted when the viewer is taken off the page. */
  signal?: AbortSignal;
  /** The replay is shown in theatre mode, to be read from afar. */
  theatre?: boolean;
}

/** Columns and rows of cells, and the part of a picture that they cover. */
interface Grid {
  columns: number;
  rows: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where bots' debug drawing goes. A place on it is a cell, a station, or else a point of the picture. */
interface Board {
  /** The element that shows the board, from its top left corner and across its whole width. */
  picture?: Element;
  /** The picture's size in its own coordinates. */
  width: number;
  height: number;
  /** The picture fills the element's height too, whatever that does to its proportions. */
  stretched?: boolean;
  grid?: Grid;
  /** x and y by station number, from 1. */
  stations?: number[][];
}

interface GameViewer {
  /** In theatre mode only: the shell sets the height of `root` too, and the viewer fills it. */
  fills?: boolean;
  /**
   * Draws frame `index`, `progress` (0 to 1) of the way from the frame before it, as `seat`
   * knew it (-1 shows everything). The same arguments always draw the same picture.
   */
  draw(index: number, progress: number, seat: number): void;
  /** Lets a person choose the answer of `seat` in the last frame, and resolves to its protocol line. */
  ask?(seat: number): Promise<string>;
  /** Describes the board of frame `index`, so that bots can draw on it. */
  board?(index: number): Board | undefined;
}

/**
 * Fills `root`, whose width the shell sets. Colours come from the CSS variables --seat-0 to
 * --seat-3, --surface, --surface-raised, --text, --text-muted, --border and --accent. Each is a light-dark()
 * pair, and the window gets a `themechange` event when the other of the two applies.
 */
type CreateViewer = (root: HTMLElement, context: ViewerContext) => GameViewer;
