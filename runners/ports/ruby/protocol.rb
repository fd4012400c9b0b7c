# frozen_string_literal: true

# The request loop, and the tokens of requests and replies. It knows no lesson.
module Protocol
  VERSION = 1

  # The NAME=VALUE words of one request (WIRE-2), read by name and type (WIRE-1).
  class Request
    def initialize(words)
      @values = words.to_h { |word| word.partition("=").values_at(0, 2) }
    end

    def int(name) = parse_int(value(name))
    def real(name) = parse_real(value(name))
    def ints(name) = value(name).split(",", -1).map { |token| parse_int(token) }
    def reals(name) = value(name).split(",", -1).map { |token| parse_real(token) }

    # Reads several inputs into a hash: read(seed: :int, x: :reals).
    def read(**types) = types.to_h { |name, type| [name, public_send(type, name)] }

    private

    def value(name)
      @values.fetch(name.to_s) { raise ArgumentError, "missing input #{name}" }
    end

    def parse_int(token) = Integer(token, 10)

    def parse_real(token)
      raise ArgumentError, "not 16 hex digits: #{token}" unless token.match?(/\A\h{16}\z/)

      [token].pack("H*").unpack1("G") # G is a big-endian binary64
    end
  end

  # Answers requests with the operations registered on it.
  class Server
    def initialize
      @operations = {}
    end

    # The block takes a Request and returns a hash of outputs. An output's class decides how it is
    # written: an Integer is an int, a Float is a real, and a String is a line of text.
    def on(name, &operation)
      @operations[name] = operation
    end

    def serve(input, output)
      input.each_line do |line|
        id, name, *words = line.scrub.split
        next if id.nil?

        reply(name, words).each { |text| output.puts "@lockstep #{id} #{text}" }
        output.flush # WIRE-4
      end
    end

    private

    def reply(name, words)
      answer(name, words).flat_map { |key, value| output_lines(key, Array(value)) } << "end"
    rescue StandardError => e
      ["error #{e.message[/.*/]}"] # WIRE-6 has room for one line
    end

    def answer(name, words)
      return { version: VERSION, operations: @operations.keys.join(" ") } if name == "hello"

      operation = @operations.fetch(name) { raise ArgumentError, "unknown operation #{name}" }
      operation.call(Request.new(words))
    end

    # Each line of text takes a reply line, and numbers share one. Empty lists take none (WIRE-3).
    def output_lines(name, values)
      return values.map { |text| "#{name} #{text}" } if values.all?(String)

      ["#{name} #{values.map { |value| token(value) }.join(" ")}"]
    end

    def token(value)
      case value
      when Integer then value.to_s
      when Float then [value].pack("G").unpack1("H*")
      else raise TypeError, "no token for a #{value.class}"
      end
    end
  end
end
