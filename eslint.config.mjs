// .ci/lint installs ESLint under build/, so that the project needs no package.json.
import { createRequire } from "node:module";

const require = createRequire(new URL("build/eslint/", import.meta.url));

// Written before this check, and left out of it. Add nothing here.
const OLDER = [
  "gin_core/app/server/page/watchdog.js",
  "tests/browser/{monkey,screen_audit}.js",
  "widgets/analyzer/slider.js",
  "widgets/static/upload.js",
  "widgets/static/{choice,dom,page}.js",
  "widgets/static/table/{cards,chrome,faces,gestures,motion,order,table}.js",
];

export default [
  { ignores: [".venv/", "build/", "dist/", ...OLDER] },
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: require("globals").browser } },
  { files: ["gin_core/app/server/page/browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
