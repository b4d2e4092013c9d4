// One program for several areas, since most of a build goes to the modules that they share.
await import("./paths.ts");
await import("./streams.ts");
await import("./web-streams.ts");
await import("./messages.ts");
await import("./services.ts");
