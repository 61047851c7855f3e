// The page in Chromium, used as a visitor would.
import "./map.ts";
import "./work.ts";
import "./editors.ts";
import "./play.ts";
