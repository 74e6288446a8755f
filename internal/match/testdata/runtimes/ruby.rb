require 'timeout'

def depth(n) = n.zero? ? 0 : depth(n - 1) + 1

STDOUT.sync = true
while (line = gets)
  threads = Array.new(4) { Thread.new { sleep 0.001; Array.new(100) { depth(1000) }.sum } }
  puts line.to_i + Timeout.timeout(60) { threads.sum(&:value) }
end
