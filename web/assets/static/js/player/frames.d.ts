// What an installed game's frames hold. It comes from a stranger's program, so any field may have any value.

interface Shape {
  type: string;
  id?: string | number;
  keep?: boolean;
  answer?: string | number;
  [property: string]: any;
}

interface Canvas {
  width: number;
  height: number;
  background?: string;
  /** The cells that bots draw on. */
  grid?: any;
}

/** What one reader sees of a frame. */
interface FrameView {
  text?: string | LocaleText;
  shapes?: Shape[];
  canvas?: Canvas;
  scores?: number[];
}

interface GameFrame extends FrameView {
  /** By seat, where the game hides something. */
  views?: FrameView[];
  /** How long the frame lasts at normal speed. The first frame's holds for those that have none. */
  frame_ms?: number;
}

/** A game's own viewer: a classic script that sets `gameViewer`, and its styles. */
interface OwnViewer {
  script: string;
  style?: string;
  /** Where to fetch the script, if it is left out. */
  address?: string;
}

/** player.Scene in Go. */
interface InstalledScene {
  /** data: URLs by path in the game's folder. */
  pictures: Record<string, string>;
  viewer?: OwnViewer;
}

interface GameViewer {
  /** Takes back a question of `ask` that was answered in another way. */
  cancel?(): void;
}
