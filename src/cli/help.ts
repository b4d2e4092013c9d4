export const HELP = `ingot compiles TypeScript and JavaScript to a native executable.

Usage:
  ingot build [ENTRY] [-o OUT] [options]   Compile a program to an executable
  ingot run [options] [ENTRY] [ARGS...]    Compile through the cache, then run
  ingot profile [ENTRY] [-o FILE] [-- ARGS...]
                                           Run once, and record what happens for --profile
  ingot check [ENTRY]                      Report what would not compile or run; fail if that is likely
  ingot doctor                             Check what builds need of this machine
  ingot --version

ENTRY is a file or a project's folder. Without one, package.json names it.

Examples:
  ingot run app.ts --verbose
  ingot build src/server.ts -o server --embed public --static
  ingot build --define 'process.env.NODE_ENV="production"' --licenses NOTICES.txt

Options:
  -o, --output OUT      The path of the executable, or of the profile
  --watch               Build, or run, again when a source file changes
  --profile FILE        Optimize for the run that "ingot profile" recorded
  --define NAME=JSON    Set a global constant, or process.env.NAME
  --embed PATH          Put a file or folder in the executable, where fs finds it
  --locales TAG,TAG     Link the data of only these locales, and of en-US
  --include GLOB        Compile these modules in, such as plug-ins that are loaded by name
  --eval, --no-eval     Carry the compiler, or leave it out, whatever the program seems to need
  --no-source           Leave out the text of the modules, which toString then cannot give
  --static              Link the C library in, through the C compiler
  --pie                 Make the executable position-independent
  --backend=own|cc      Make machine code directly (the default), or through the C compiler
  --cpu=native          Use every instruction of this machine, through the C compiler
  --target=TARGET       linux-x64, linux-arm64 or linux-x64-musl
  --licenses FILE       Write the licences of what went into the executable
  -g, --debug           Give gdb and perf names and source lines
  --keep-symbols        Give them names only
  --json                Print each message as a line of JSON

To see what the compiler does:
  --opt-report[=text|json|html]
                        By source line: what the optimizer chose, and what it left in loops
  --report-packages     That report covers the program's packages too
  --timings             Say where the build's time went
  --stats               The executable reports its counters on stderr as it ends
  --emit=ir|lir|c       Print that form

To test the compiler:
  --opt=0|all           Generic code only, the fastest to build; or a fast version of every function
  --fail-guards=N       Every Nth guard fails
  --ignore-types        Annotations predict nothing
  --disable-pass=NAME   Leave an optimization out
  --verify-ir           Check the IR after every stage

Environment: CC (the C compiler), INGOT_CACHE, INGOT_CACHE_LIMIT, NO_COLOR
`;
