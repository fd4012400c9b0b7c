-- Runs a page's Lua blocks. Arguments: the mark, then a file per block.
-- Each block is left paused at its end, so that later ones can reach its locals.
local mark, files = arg[1], { table.unpack(arg, 2) }
local stdout, stderr, locals = io.stdout, io.stderr, {}
arg = { [0] = arg[0] }
stdout:setvbuf("line")

local shared = setmetatable({ __pause = coroutine.yield }, {
  __index = function(_, name)
    local at = locals[name]
    if at then return (select(2, debug.getlocal(at.block, 1, at.index))) end
    return _G[name]
  end,
  __newindex = function(_, name, value)
    local at = locals[name]
    if at then debug.setlocal(at.block, 1, at.index, value) else _G[name] = value end
  end,
})

local function check(ok, problem)
  if ok then return ok end
  stderr:write(tostring(problem), "\n")
  os.exit(1)
end

for _, file in ipairs(files) do
  local source = assert(io.open(file)):read("a"):gsub("^#![^\n]*", "")
  local name = "@" .. file:match("[^/\\]*$") -- Lua cuts long names short in its messages
  local chunk = check(load(source, name, "t", shared))
  local block = coroutine.create(load(source .. "\n;__pause()", name, "t", shared) or chunk)
  check(coroutine.resume(block))
  local index = 1
  while coroutine.status(block) == "suspended" and debug.getlocal(block, 1, index) do
    locals[debug.getlocal(block, 1, index)] = { block = block, index = index }
    index = index + 1
  end
  stdout:write(mark, "\n"):flush()
  stderr:write(mark, "\n")
end
