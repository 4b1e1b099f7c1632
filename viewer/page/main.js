// Each of these takes charge of its part of the page as it loads.
import "./controls.js";
import "./parameters.js";
import "./stage.js";
import "./inspector.js";
import "./composer.js";
import "./observations.js";
import "./spaces.js";
import "./tabs.js";
import "./keys.js";

import { watch } from "./run.js";

watch();
