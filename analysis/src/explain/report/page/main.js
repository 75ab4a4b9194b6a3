import { byId } from "./dom.js";
import { offerThemes } from "./theme.js";
import { startViews } from "./views.js";

offerThemes(byId("theme"), () => timeline.repaint());
const timeline = startViews(JSON.parse(byId("data").textContent));
