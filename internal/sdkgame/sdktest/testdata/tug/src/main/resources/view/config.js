import { GraphicEntityModule } from "./entity-module/GraphicEntityModule.js";

export const modules = [GraphicEntityModule];
