package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An operation reads its inputs from a request and adds its outputs to a reply.
type operation func(in request, out *reply)

// serve answers requests until the input ends (WIRE-4).
func serve(input io.Reader, output io.Writer, operations map[string]operation) error {
	scanner := bufio.NewScanner(input)
	scanner.Buffer(nil, math.MaxInt) // the default limit is 64 KiB, too short for WIRE-2
	for scanner.Scan() {
		words := strings.Fields(scanner.Text())
		if len(words) == 0 {
			continue
		}
		out := &reply{id: words[0]}
		if err := answer(words[1:], out, operations); err != nil {
			out = &reply{id: words[0]}
			out.write("error", err.Error())
		} else {
			out.write("end")
		}
		if _, err := io.WriteString(output, out.text.String()); err != nil {
			return err
		}
	}
	return scanner.Err()
}

// answer runs one request. A panic, such as a malformed input causes, becomes an error, so that
// the port carries on (WIRE-6) and the operations need no error handling of their own.
func answer(words []string, out *reply, operations map[string]operation) (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%v", problem)
		}
	}()
	if len(words) == 0 {
		return fmt.Errorf("missing operation")
	}
	if words[0] == "hello" {
		hello(out, operations)
		return nil
	}
	run, known := operations[words[0]]
	if !known {
		return fmt.Errorf("unknown operation %s", words[0])
	}
	in := request{}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		in[name] = value
	}
	run(in, out)
	return nil
}

// hello is the handshake (WIRE-5).
func hello(out *reply, operations map[string]operation) {
	var names []string
	for name := range operations {
		names = append(names, name)
	}
	slices.Sort(names)
	out.ints("version", 1)
	out.write("operations", names...)
}

// A request maps each input's name to its unparsed value (WIRE-2).
type request map[string]string

func (r request) int(name string) int         { return parseInt(r.value(name)) }
func (r request) ints(name string) []int      { return each(r.tokens(name), parseInt) }
func (r request) real(name string) float64    { return parseReal(r.value(name)) }
func (r request) reals(name string) []float64 { return each(r.tokens(name), parseReal) }

// uint32 reads an integer that may not fit an int on a 32-bit platform.
func (r request) uint32(name string) uint32 {
	return uint32(must(strconv.ParseUint(r.value(name), 10, 32)))
}

func (r request) value(name string) string {
	value, given := r[name]
	if !given {
		panic("missing input " + name)
	}
	return value
}

func (r request) tokens(name string) []string {
	if r.value(name) == "" {
		return nil // strings.Split would give one empty token
	}
	return strings.Split(r.value(name), ",")
}

func parseInt(token string) int {
	return must(strconv.Atoi(token))
}

func parseReal(token string) float64 {
	if len(token) != 16 {
		panic(fmt.Sprintf("a real is 16 hex digits, got %q", token))
	}
	return math.Float64frombits(must(strconv.ParseUint(token, 16, 64)))
}

// A reply collects the lines that answer one request (WIRE-3). A single value is written just as
// a list of one.
type reply struct {
	id   string
	text strings.Builder
}

func (r *reply) ints(name string, values ...int) {
	r.write(name, each(values, strconv.Itoa)...)
}

func (r *reply) uint32s(name string, values ...uint32) {
	r.write(name, each(values, func(n uint32) string { return fmt.Sprint(n) })...)
}

func (r *reply) reals(name string, values ...float64) {
	r.write(name, each(values, formatReal)...)
}

func (r *reply) lines(name string, lines ...string) {
	for _, line := range lines {
		r.write(name, line)
	}
}

func (r *reply) write(name string, tokens ...string) {
	words := append([]string{"@lockstep", r.id, name}, tokens...)
	fmt.Fprintln(&r.text, strings.Join(words, " "))
}

func formatReal(x float64) string {
	return fmt.Sprintf("%016x", math.Float64bits(x))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// each applies f to every value, in order.
func each[T, U any](values []T, f func(T) U) []U {
	results := make([]U, len(values))
	for i, value := range values {
		results[i] = f(value)
	}
	return results
}
