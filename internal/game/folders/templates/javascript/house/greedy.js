// Takes whichever end is worth more.
while (readline() !== null) {
  const values = readline().split(" ").map(Number);
  console.log(values[0] >= values[values.length - 1] ? "LEFT" : "RIGHT");
}
