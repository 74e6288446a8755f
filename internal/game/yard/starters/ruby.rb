# Scotland Yard starter: plays Mr. X or the police, at random. Print debug text with warn.
$stdout.sync = true
srand 1

# Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
BLACK = 3

# Reads a line and returns the integers after its first word.
def read_numbers
  line = gets or exit # the game is over
  line.split.drop(1).map(&:to_i)
end

# Returns a legal [station, ticket], or [-1, -1] if there is none.
def random_move(exits, tickets, police)
  moves = exits.flat_map do |kind, to|
    next [] if police.include?(to)

    [kind, BLACK].uniq.select { |ticket| tickets.fetch(ticket, 0) > 0 }.map { |ticket| [to, ticket] }
  end
  moves.sample || [-1, -1]
end

role = gets.split[2] # "mrx" or "police"
stations = read_numbers.first
starts = read_numbers.drop(1)
links = Array.new(stations + 1) { [] } # by station: [kind of link, neighbour]
read_numbers.first.times do
  kind, a, b = gets.split.map(&:to_i)
  links[a] << [kind, b]
  links[b] << [kind, a]
end
puts "ready"

loop do
  turn = read_numbers.first
  x = read_numbers.first # the police get 0 unless Mr. X shows himself this turn
  log = role == "police" ? read_numbers : [] # his ticket on each turn
  police = read_numbers
  x_tickets = read_numbers # taxi, bus, underground, black, double move
  police_tickets = read_numbers.each_slice(3).to_a # taxi, bus and underground for each officer
  gets # "go", or "skip" when a double move makes the police miss this turn

  if role == "mrx"
    answer = random_move(links[x], x_tickets.take(4), police)
  else
    answer = (0...5).flat_map do |i|
      to, ticket = random_move(links[police[i]], police_tickets[i], police)
      police[i] = to unless to == -1 # officers move in order
      [to, ticket]
    end
  end
  puts answer.join(" ")
end
