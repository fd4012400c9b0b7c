# frozen_string_literal: true

# With no argument, serves the protocol. With a lesson's name, prints that lesson.

require_relative "numerics"
require_relative "protocol"
# region: lessons
require_relative "accuracy_lies"
require_relative "error_table"
require_relative "lesson_operations"
# endregion: lessons

server = Protocol::Server.new
programs = {}

server.on("draws") do |request|
  random = Numerics::Generator.new(request.int(:seed))
  states = []
  draws = []
  request.int(:count).times do
    draws << random.draw
    states << random.state
  end
  { states:, draws: }
end

server.on("exp") { |request| { y: request.reals(:x).map { |x| Numerics.exp(x) } } }

server.on("fixed") do |request|
  digits = request.int(:digits)
  { text: request.reals(:x).map { |x| Numerics.fixed(x, digits) } }
end

# region: lessons
LessonOperations.register(server)
programs["accuracy-lies"] = -> { AccuracyLies.sections(**AccuracyLies::PARAMETERS) }
programs["error-table"] = -> { ErrorTable.sections(**ErrorTable::PARAMETERS) }
# endregion: lessons

# The locale must not choose the encoding (TXT-1).
$stdin.set_encoding(Encoding::UTF_8)
$stdout.set_encoding(Encoding::UTF_8)

if ARGV.empty?
  server.serve($stdin, $stdout)
elsif ARGV.size == 1 && programs.key?(ARGV.first)
  puts programs[ARGV.first].call.values
else
  warn "unknown argument: #{ARGV.join(" ")}"
  exit 2
end
