import { Explorer, partsOf } from "./panel";

new Explorer(...partsOf(document), decodeURIComponent(location.pathname).replace(/^.*\/|\.\w+$/g, "") || "figure");
