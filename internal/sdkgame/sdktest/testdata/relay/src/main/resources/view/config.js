import { TrackModule, settings } from "./TrackModule.js";

export const modules = [TrackModule];

export const options = [
  {
    title: "NIGHT",
    values: { OFF: false, ON: true },
    get: () => settings.night,
    set: (night) => {
      settings.night = night;
      settings.redraw();
    },
  },
];
