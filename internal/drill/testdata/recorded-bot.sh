#!/bin/sh
# Plays one seat of a recorded game. $1 has, for each turn, the number of lines to read and then the answer.
# All that the bot is sent goes to $2. It exits at a turn that has no answer, as the recorded bot did.
exec 3<"$1" 4>"$2"
while read -r count <&3; do
  while [ "$count" -gt 0 ]; do
    IFS= read -r line || exit
    printf '%s\n' "$line" >&4
    count=$((count - 1))
  done
  IFS= read -r answer <&3 || exit
  printf '%s\n' "$answer"
done
exec cat >&4
