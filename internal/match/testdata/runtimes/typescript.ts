const depth = (n: number): number => (n ? depth(n - 1) + 1 : 0);

for (let line: string; (line = readline()); ) console.log(Number(line) + 4 * depth(100000));
