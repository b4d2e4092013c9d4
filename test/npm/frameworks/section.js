/** Prints a heading and runs the body. A failure is shown, and the sections after it still run. */
export async function section(name, body) {
  console.log(`# ${name}`);
  try {
    await body();
  } catch (error) {
    console.log(error);
    process.exitCode = 1;
  }
}

/** Starts a server on a free port, and closes it when `use`, which gets its URL, is done. */
export async function serving(server, use) {
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
