import { resumeAsking } from "../join/asking.js";
import { route } from "./router.js";
import { showAlerts } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { showBar } from "./bar.js";
import { narrate } from "./narrator.js";
import { start } from "./start.js";
import { showTouches } from "./touches.js";

await start();
showBar(document.getElementById("bar"));
showAlerts(document.getElementById("alerts"));
showTouches(document.getElementById("alerts"));
narrate();
resumeAsking();
if (!window.frameElement) keepAwake();
await route(document.getElementById("screen"));
