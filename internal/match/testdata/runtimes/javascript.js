const depth = (n) => (n ? depth(n - 1) + 1 : 0);

(async () => {
  for (let line; (line = readline()); ) {
    // This is done on a thread of the pool.
    await new Promise((done) => require("crypto").randomBytes(8, done));
    console.log(Number(line) + 4 * depth(100000));
  }
})();
