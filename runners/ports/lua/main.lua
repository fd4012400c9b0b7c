-- With no argument, serves the protocol. With a lesson's name, prints that lesson.

-- Find the other modules beside this file, whatever the working directory.
package.path = (arg[0]:match("^.*[/\\]") or "./") .. "?.lua;" .. package.path

local numerics = require("numerics")
local protocol = require("protocol")

local operations = {}
local lessons = {}

function operations.draws(request, reply)
  local generator = numerics.generator(request:int("seed"))
  local states, draws = {}, {}
  for i = 1, request:int("count") do
    draws[i] = generator:draw()
    states[i] = generator.state
  end
  reply:ints("states", states)
  reply:reals("draws", draws)
end

function operations.exp(request, reply)
  local y = {}
  for i, x in ipairs(request:reals("x")) do
    y[i] = numerics.exp(x)
  end
  reply:reals("y", y)
end

function operations.fixed(request, reply)
  local digits = request:int("digits")
  for _, x in ipairs(request:reals("x")) do
    reply:text("text", numerics.fixed(x, digits))
  end
end

-- region: lessons
for name, operation in pairs(require("lesson_operations")) do
  operations[name] = operation
end
lessons["accuracy-lies"] = require("accuracy_lies")
lessons["error-table"] = require("error_table")
-- endregion: lessons

local function print_lesson(lesson)
  for _, section in ipairs(lesson.sections(lesson.parameters)) do
    for _, line in ipairs(section.lines) do
      print(line)
    end
  end
end

if #arg == 0 then
  protocol.serve(operations)
elseif #arg == 1 and lessons[arg[1]] then
  print_lesson(lessons[arg[1]])
else
  io.stderr:write("unknown lesson: ", table.concat(arg, " "), "\n")
  os.exit(2)
end
