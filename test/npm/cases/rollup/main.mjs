// The rollup command, whose parser is a native add-on, bundles two modules and drops what is unused.
// args: input/a.js --format cjs --silent
import "../../node_modules/rollup/dist/bin/rollup";
