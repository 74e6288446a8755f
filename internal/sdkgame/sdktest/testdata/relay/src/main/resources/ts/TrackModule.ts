import { Container } from "pixi.js";
import { WIDTH, HEIGHT } from "./core/constants.js";

declare const PIXI: any;

export const settings = { night: false, redraw: (): void => {} };

export class TrackModule {
  private ground: any;
  private runners: any[] = [];

  static get moduleName(): string {
    return "track";
  }

  handleFrameData(_: unknown, positions: number[]): number[] {
    return positions;
  }

  reinitScene(container: Container): void {
    this.ground = container.addChild(new PIXI.Graphics());
    settings.redraw = () => this.ground.clear().beginFill(settings.night ? 0x0000aa : 0x00aa00).drawRect(0, 0, WIDTH, HEIGHT);
    settings.redraw();
    this.runners = [0, 1, 2].map((seat) => container.addChild(Object.assign(PIXI.Sprite.from("runner"), { y: 340 * seat, width: 400, height: 400 })));
  }

  updateScene(_: number[], positions: number[]): void {
    this.runners.forEach((runner, seat) => (runner.x = 760 + 40 * positions[seat]));
  }
}
