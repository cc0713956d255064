import scripts from "./scripts.js";
import styles from "./styles.js";

export default [
  { ignores: ["static/vendor/", ".*/"] },
  { files: ["**/*.js", "**/*.mjs"], ...scripts },
  { files: ["**/*.css"], ...styles },
];
