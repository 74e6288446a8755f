// Where a replay stands and how it moves. It knows nothing of the page.

export const speeds = [0.25, 0.5, 1, 2, 4, 8];

const stepBoost = 3;
/** How many frames a follower may be from its leader before it jumps. */
const followSlack = 2;

export class Playback {
  /** A frame's index, or between two while moving. */
  position = 0;
  speed = 1;
  playing = false;
  /** The seat whose view is shown, or -1 for everything. */
  view = -1;

  #frames;
  #usualMillis;
  #target = 0;
  #moving = false;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {GameFrame[]} frames It may grow. @param {number} [usualMillis] The length of a frame, if the game sets none. */
  constructor(frames, usualMillis) {
    this.#frames = frames;
    this.#usualMillis = usualMillis;
  }

  get last() {
    return this.#frames.length - 1;
  }

  /** The frame being shown or moved into. */
  get index() {
    return Math.ceil(this.position);
  }

  get progress() {
    return 1 - (this.index - this.position);
  }

  get resting() {
    return this.position === this.#target;
  }

  /**
   * Calls a listener now and after every change.
   * @param {() => void} listener
   */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Like watch, but only when the frame changes.
   * @param {(index: number) => void} listener
   */
  watchFrame(listener) {
    let shown = -1;
    this.watch(() => {
      if (shown === this.index) return;
      shown = this.index;
      listener(shown);
    });
  }

  /** Ends all motion, and tells no listener of anything again. */
  close() {
    this.#listeners = [];
    this.seek(this.index);
  }

  notify() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * Jumps to a frame and pauses.
   * @param {number} index
   */
  seek(index) {
    this.position = this.#clamp(index);
    this.#head(this.position, false);
  }

  /**
   * Glides some frames on or back, and pauses.
   * @param {number} frames
   */
  step(frames) {
    const from = this.playing ? Math.round(this.position) : this.#target;
    if (Math.abs(frames) > 1) return this.seek(from + frames);
    this.position = from;
    this.#head(this.#clamp(from + frames), false);
  }

  play() {
    this.#head(this.last, true);
  }

  toggle() {
    if (this.playing) return this.#head(this.index, false);
    if (this.position === this.last) this.position = 0;
    this.play();
  }

  /**
   * Does as another screen's playback does.
   * @param {{position: number, playing: boolean, speed: number}} leader
   */
  follow({ position, playing, speed }) {
    this.speed = speed;
    const place = this.#clamp(position);
    if (Math.abs(place - this.position) > followSlack) this.position = place;
    if (playing) this.play();
    else this.#head(Math.ceil(place), false);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.notify();
  }

  /** @param {number} seat */
  setView(seat) {
    this.view = seat;
    this.notify();
  }

  /** @param {number} index */
  #clamp(index) {
    return Math.max(0, Math.min(this.last, index));
  }

  /** @param {number} target @param {boolean} playing */
  #head(target, playing) {
    this.#target = target;
    this.playing = playing && !this.resting;
    if (!this.#moving && !this.resting) {
      this.#moving = true;
      requestAnimationFrame((now) => this.#advance(now, now));
    }
    this.notify();
  }

  /** A frame's length at normal speed. Unless the game sets its own pace, a short match is played more slowly. */
  get frameMillis() {
    const wanted = Number(this.#frames[this.index].frame_ms ?? this.#frames[0].frame_ms);
    if (wanted > 0) return Math.max(20, Math.min(5000, wanted));
    return this.#usualMillis ?? Math.max(350, Math.min(750, 40_000 / this.last));
  }

  /** @param {number} before @param {number} now */
  #advance(before, now) {
    const speed = this.playing ? this.speed : Math.max(this.speed, stepBoost);
    // A hidden tab gets no frames, and resumes where it was.
    const reach = (Math.min(now - before, 250) * speed) / this.frameMillis;
    const left = this.#target - this.position;
    this.position = Math.abs(left) <= reach ? this.#target : this.position + Math.sign(left) * reach;
    this.#moving = !this.resting;
    this.playing &&= this.#moving;
    if (this.#moving) requestAnimationFrame((next) => this.#advance(now, next));
    this.notify();
  }
}
