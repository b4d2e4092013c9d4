// The svgo command shrinks a drawing.
// args: --multipass -i input/a.svg -o -
import "../../node_modules/svgo/bin/svgo.js";
