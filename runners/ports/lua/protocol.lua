-- The request loop of spec/protocol.md. An operation is a function(request, reply).

local protocol = {}

-- Tokens (WIRE-1)

local function parse_int(token)
  local value = token:match("^%-?%d+$") and math.tointeger(tonumber(token))
  return value or error("not an int: " .. token, 0)
end

local function parse_real(token)
  if #token ~= 16 or token:find("%X") then
    error("not a real: " .. token, 0)
  end
  return (string.unpack(">d", string.pack(">i8", tonumber(token, 16))))
end

local function format_int(value)
  return string.format("%d", value)
end

local function format_real(value)
  return string.format("%016x", (string.unpack(">i8", string.pack(">d", value))))
end

-- Requests (WIRE-2)

local Request = {}
Request.__index = Request

local function parse_request(words)
  local inputs = {}
  for word in words:gmatch("%S+") do
    local name, value = word:match("^([^=]+)=(.*)$")
    if not name then
      error("not NAME=VALUE: " .. word, 0)
    end
    inputs[name] = value
  end
  return setmetatable({ inputs = inputs }, Request)
end

function Request:input(name)
  return self.inputs[name] or error("missing input: " .. name, 0)
end

function Request:list(name, parse)
  local values = {}
  for token in self:input(name):gmatch("[^,]+") do
    values[#values + 1] = parse(token)
  end
  return values
end

function Request:int(name)
  return parse_int(self:input(name))
end

function Request:real(name)
  return parse_real(self:input(name))
end

function Request:ints(name)
  return self:list(name, parse_int)
end

function Request:reals(name)
  return self:list(name, parse_real)
end

-- Replies (WIRE-3)

local Reply = {}
Reply.__index = Reply

function Reply:text(name, text)
  table.insert(self.outputs, name .. " " .. text)
end

function Reply:list(name, values, format)
  local words = { name }
  for i, value in ipairs(values) do
    words[i + 1] = format(value)
  end
  table.insert(self.outputs, table.concat(words, " "))
end

function Reply:int(name, value)
  self:text(name, format_int(value))
end

function Reply:real(name, value)
  self:text(name, format_real(value))
end

function Reply:ints(name, values)
  self:list(name, values, format_int)
end

function Reply:reals(name, values)
  self:list(name, values, format_real)
end

function Reply:lines(name, lines)
  for _, line in ipairs(lines) do
    self:text(name, line)
  end
end

-- WIRE-5
local function hello(operations, reply)
  local names = {}
  for name in pairs(operations) do
    table.insert(names, name)
  end
  table.sort(names) -- pairs has no fixed order
  reply:int("version", 1)
  reply:text("operations", table.concat(names, " "))
end

local function answer(operations, name, words)
  local reply = setmetatable({ outputs = {} }, Reply)
  if name == "hello" then
    hello(operations, reply)
  else
    local operation = operations[name] or error("unknown operation: " .. name, 0)
    operation(parse_request(words), reply)
  end
  return reply.outputs
end

-- Answers requests until standard input ends (WIRE-4, WIRE-6).
function protocol.serve(operations)
  for line in io.lines() do
    local id, name, words = line:match("^%s*(%S+)%s*(%S*)(.*)$")
    if id then
      local marker = "@lockstep " .. id .. " "
      local ok, result = pcall(answer, operations, name, words)
      if ok then
        for _, output in ipairs(result) do
          io.write(marker, output, "\n")
        end
        io.write(marker, "end\n")
      else
        io.write(marker, "error ", tostring(result), "\n")
      end
      io.flush()
    end
  end
end

return protocol
