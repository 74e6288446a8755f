-- Runs a bot with its answers flushed at each line, and its folders on the module path.
local root, entry = ...
local folder = root .. "/" .. entry
repeat
  folder = folder:match("(.*)/")
  package.path = package.path .. ";" .. folder .. "/?.lua;" .. folder .. "/?/init.lua"
until folder == root

io.stdout:setvbuf("line")
unpack = unpack or table.unpack -- gone since Lua 5.2
arg = {[0] = entry}
dofile(root .. "/" .. entry)
