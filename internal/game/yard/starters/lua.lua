-- Scotland Yard starter: plays Mr. X or the police, at random. Print debug text to io.stderr.
io.stdout:setvbuf("line")
math.randomseed(1)

-- Tickets: 0 taxi, 1 bus, 2 underground, 3 black (any link, and the only way onto a ferry).
local BLACK = 3

-- Reads a line and returns the integers in it.
local function read_numbers()
  local numbers = {}
  for word in (io.read() or os.exit(0)):gmatch("-?%d+") do
    numbers[#numbers + 1] = tonumber(word)
  end
  return numbers
end

-- Returns a legal station and ticket, or -1 and -1 if there is none.
local function random_move(links, tickets, police)
  local occupied, moves = {}, {}
  for _, station in ipairs(police) do occupied[station] = true end
  for _, link in ipairs(links) do
    for ticket = 0, #tickets - 1 do
      if tickets[ticket + 1] > 0 and (ticket == link.kind or ticket == BLACK) and not occupied[link.to] then
        moves[#moves + 1] = {link.to, ticket}
      end
    end
  end
  return #moves > 0 and moves[math.random(#moves)] or {-1, -1}
end

local is_police = io.read():find("police") -- or "mrx"
local links = {} -- by station
for station = 1, read_numbers()[1] do links[station] = {} end
local starts = read_numbers() -- the number of start stations, then the stations
for _ = 1, read_numbers()[1] do
  local kind, a, b = table.unpack(read_numbers())
  table.insert(links[a], {kind = kind, to = b})
  table.insert(links[b], {kind = kind, to = a})
end
print("ready")

while true do
  local turn = read_numbers()[1]
  local x = read_numbers()[1] -- the police get 0 unless Mr. X shows himself this turn
  local log = is_police and read_numbers() -- his ticket on each turn
  local police = read_numbers()
  local x_tickets = read_numbers() -- taxi, bus, underground, black, double move
  local police_tickets = read_numbers() -- taxi, bus and underground for each officer
  io.read() -- go, or skip when a double move makes the police miss this turn

  local answer = {}
  if is_police then
    for i = 1, 5 do
      local move = random_move(links[police[i]], {table.unpack(police_tickets, 3 * i - 2, 3 * i)}, police)
      if move[1] ~= -1 then police[i] = move[1] end -- officers move in order
      answer[i] = table.concat(move, " ")
    end
  else
    answer = random_move(links[x], {table.unpack(x_tickets, 1, 4)}, police)
  end
  print(table.concat(answer, " "))
end
