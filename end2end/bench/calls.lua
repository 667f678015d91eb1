-- For wrk. Takes a tool's name and a message size, and counts only replies that carry the message back.
local threads = {}
echoed, wrong = 0, 0

function setup(thread) table.insert(threads, thread) end

function init(arguments)
  local message = "echo-" .. string.rep("x", tonumber(arguments[2]))
  local call = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":{"message":"%s"}}}'
  prepared = wrk.format("POST", nil, nil, call:format(arguments[1], message))
end

function request() return prepared end

function response(_, _, body)
  if body:find('"text":"echo-', 1, true) then echoed = echoed + 1 else wrong = wrong + 1 end
end

function done(summary, latency)
  local rate = threads[1]:get("echoed") / summary.duration * 1e6
  print(('{"calls_per_s":%f,"p50_ms":%f,"bad":%d}'):format(rate, latency:percentile(50) / 1e3, threads[1]:get("wrong")))
end
