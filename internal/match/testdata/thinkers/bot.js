// As Player.java. A worker is the one kind of thread that a bot can start here.
const { Worker } = require('worker_threads');
const spin = (duration) => `for (const start = process.cpuUsage(); Object.values(process.cpuUsage(start)).reduce((a, b) => a + b) < ${duration}000;);`;

(async () => {
  for (let line; (line = readline()); ) {
    const [deed, amount] = line.split(' ');
    if (deed === 'pose') await new Promise((done) => new Worker(spin(amount), { eval: true }).on('exit', done));
    console.log(0);
  }
})();
