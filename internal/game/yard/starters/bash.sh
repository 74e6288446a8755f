#!/bin/bash
# Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with echo ... >&2
# A bot is one process, so only built-in commands work: no $(...), pipes or other programs.
RANDOM=1

# Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
black=3

# read_numbers ARRAY reads a line, and keeps the integers after its first word.
read_numbers() {
  read -r _ line || exit 0 # the game is over
  read -r -a "$1" <<<"$line"
}

# random_move STATION TICKET... sets move to a legal station and ticket, or to -1 and -1 if there is none.
random_move() {
  local tickets=("${@:2}") moves=() link ticket
  for link in ${links[$1]}; do
    [[ " ${police[*]} " == *" ${link#*:} "* ]] && continue
    for ticket in "${!tickets[@]}"; do
      ((tickets[ticket] > 0 && (ticket == ${link%:*} || ticket == black))) && moves+=("${link#*:} $ticket")
    done
  done
  move="-1 -1"
  if ((${#moves[@]} > 0)); then move=${moves[RANDOM % ${#moves[@]}]}; fi
}

read -r _ _ role # mrx or police
read -r _ stations
read_numbers starts # the number of start stations, then the stations
read -r _ count
links=() # by station: KIND:NEIGHBOUR ...
for ((i = 0; i < count; i++)); do
  read -r kind a b
  links[a]+=" $kind:$b"
  links[b]+=" $kind:$a"
done
echo ready

while read -r _ turn; do
  read -r _ x # the police get 0 unless Mr. X shows himself this turn
  if [[ $role == police ]]; then read_numbers log; fi # his ticket on each turn
  read_numbers police
  read_numbers x_tickets # taxi, bus, underground, black, double move
  read_numbers police_tickets # taxi, bus and underground for each officer
  read -r _ # go, or skip when a double move makes the police miss this turn

  answer=()
  if [[ $role == police ]]; then
    for i in 0 1 2 3 4; do
      random_move "${police[i]}" "${police_tickets[@]:3*i:3}"
      if [[ $move != "-1 -1" ]]; then police[i]=${move% *}; fi # officers move in order
      answer+=("$move")
    done
  else
    random_move "$x" "${x_tickets[@]:0:4}"
    answer=("$move")
  fi
  echo "${answer[*]}"
done
