import { buildPage, DIST } from "./bundle.js";

await buildPage(DIST);
