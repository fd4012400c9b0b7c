// Port is the Go port of the Lockstep suite. With no argument it serves the protocol, and with
// the name of a lesson it prints that lesson.
package main

import (
	"fmt"
	"os"
)

func main() {
	operations := map[string]operation{
		"draws": answerDraws,
		"exp":   answerExp,
		"fixed": answerFixed,
	}
	programs := map[string]func() []string{}
	// region: lessons
	addLessonOperations(operations)
	programs["accuracy-lies"] = accuracyLiesProgram
	programs["error-table"] = errorTableProgram
	// endregion: lessons

	args := os.Args[1:]
	switch {
	case len(args) == 0:
		if err := serve(os.Stdin, os.Stdout, operations); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	case len(args) == 1 && programs[args[0]] != nil:
		for _, line := range programs[args[0]]() {
			fmt.Println(line)
		}
	default:
		fmt.Fprintf(os.Stderr, "expected no argument or a lesson's name, got %q\n", args)
		os.Exit(2)
	}
}

func answerDraws(in request, out *reply) {
	g := generator{in.uint32("seed")}
	count := in.int("count")
	states, draws := make([]uint32, count), make([]float64, count)
	for i := range draws {
		draws[i] = g.draw()
		states[i] = g.state
	}
	out.uint32s("states", states...)
	out.reals("draws", draws...)
}

func answerExp(in request, out *reply) {
	out.reals("y", each(in.reals("x"), exp)...)
}

func answerFixed(in request, out *reply) {
	digits := in.int("digits")
	for _, x := range in.reals("x") {
		out.lines("text", fixed(x, digits))
	}
}
