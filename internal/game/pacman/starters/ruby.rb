# Pac-Man starter: each pac heads for the pellet in sight that looks nearest.
# To beat the first boss, make it prefer super pellets, whose value is 10.
# Print debugging output with warn; standard output is for the answer alone.
$stdout.sync = true

width, height = gets.split.map(&:to_i)
rows = Array.new(height) { gets.chomp } # '#' is wall, ' ' is floor

turn = 0
while (scores = gets)
  my_score, opponent_score = scores.split.map(&:to_i)
  pacs = []
  gets.to_i.times do
    id, mine, x, y, type, speed_turns_left, cooldown = gets.split
    pacs << [id.to_i, x.to_i, y.to_i] if mine == "1" && type != "DEAD"
  end
  pellets = Array.new(gets.to_i) { gets.split.map(&:to_i) }

  commands = pacs.map do |id, pac_x, pac_y|
    target = pellets.min_by { |x, y, value| (x - pac_x).abs + (y - pac_y).abs }
    # With no pellet in sight, wander: the target changes every eight turns.
    target ||= [(turn / 8 * 13 + id * 7) % width, (turn / 8 * 5 + id * 3) % height]
    "MOVE #{id} #{target[0]} #{target[1]}"
  end
  puts commands.join("|")
  turn += 1
end
