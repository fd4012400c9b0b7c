package main

// The worked example of three detectors. Each detector is known by its confusion matrix.

import (
	"fmt"
	"math"
)

type tableParameters struct {
	detectors     []confusion
	missCost      int
	alarmCost     int
	highAlarmCost int
	capacity      int
}

// region: parameters
var tableLesson = tableParameters{
	detectors: []confusion{
		{tp: 0, fp: 0, fn: 10, tn: 990},
		{tp: 8, fp: 20, fn: 2, tn: 970},
		{tp: 9, fp: 16, fn: 1, tn: 974},
	},
	missCost:      100,
	alarmCost:     1,
	highAlarmCost: 50,
	capacity:      26,
}

// endregion: parameters

// The totals of the matrix's rows and columns (TABLE-1).
func (c confusion) frauds() int    { return c.tp + c.fn }
func (c confusion) honest() int    { return c.fp + c.tn }
func (c confusion) flags() int     { return c.tp + c.fp }
func (c confusion) unflagged() int { return c.fn + c.tn }

// balancedPercent is the mean of the two classes' recalls (TABLE-2).
func (c confusion) balancedPercent() float64 {
	return (c.recall() + percent(c.tn, c.honest())) / 2
}

// recallStep is how far one more miss moves recall (TABLE-2).
func (c confusion) recallStep() float64 {
	if c.frauds() == 0 {
		return math.NaN()
	}
	return divide(100, c.frauds())
}

// region: choose

const noChoice = -1

// feasible reports whether there is room to review every flag.
func (c confusion) feasible(capacity int) bool {
	return c.flags() <= capacity
}

// choose returns the index of the cheapest feasible detector, the earliest on a tie (TABLE-3).
func choose(detectors []confusion, p prices, capacity int) int {
	choice := noChoice
	for i, d := range detectors {
		if d.feasible(capacity) && (choice == noChoice || p.cost(d) < p.cost(detectors[choice])) {
			choice = i
		}
	}
	return choice
}

// endregion: choose

func errorTableProgram() []string {
	return joinSections(errorTable(tableLesson))
}

// errorTable works through the whole example (TABLE-4).
func errorTable(p tableParameters) []section {
	usual, high := prices{p.missCost, p.alarmCost}, prices{p.missCost, p.highAlarmCost}
	return []section{
		{"matrices", matrixLines(p.detectors)},
		{"scores", scoreLines(p.detectors)},
		{"costs", append(priceLines(p.detectors, usual), priceLines(p.detectors, high)...)},
		{"capacity", capacityLines(p.detectors, usual, p.capacity)},
	}
}

func detectorName(index int) string {
	switch index {
	case noChoice:
		return "none"
	case 0:
		return "baseline"
	}
	return fmt.Sprintf("model %d", index)
}

func matrixLines(detectors []confusion) []string {
	const row = "%s, %s: %d flagged, %d unflagged, %d in all"
	var lines []string
	for i, d := range detectors {
		name := detectorName(i)
		lines = append(lines,
			fmt.Sprintf(row, name, "fraud", d.tp, d.fn, d.frauds()),
			fmt.Sprintf(row, name, "honest", d.fp, d.tn, d.honest()),
			fmt.Sprintf(row, name, "total", d.flags(), d.unflagged(), d.total()))
	}
	return lines
}

func scoreLines(detectors []confusion) []string {
	var lines []string
	for i, d := range detectors {
		lines = append(lines, fmt.Sprintf(
			"%s: accuracy %s%%, precision %s%%, recall %s%%, balanced %s%%",
			detectorName(i), fixed(d.accuracy(), 1), fixed(d.precision(), 1),
			fixed(d.recall(), 1), fixed(d.balancedPercent(), 1)))
	}
	step := fixed(detectors[0].recallStep(), 1)
	return append(lines, fmt.Sprintf("one more miss moves recall by %s points", step))
}

func priceLines(detectors []confusion, p prices) []string {
	var lines []string
	for i, d := range detectors {
		lines = append(lines, fmt.Sprintf("%s: %d × %d + %d × %d = %d",
			detectorName(i), d.fn, p.missed, d.fp, p.blocked, p.cost(d)))
	}
	return lines
}

func capacityLines(detectors []confusion, p prices, capacity int) []string {
	var lines []string
	for i, d := range detectors {
		verdict := "infeasible"
		if d.feasible(capacity) {
			verdict = "feasible"
		}
		lines = append(lines, fmt.Sprintf("%s: %d flags, room for %d → %s",
			detectorName(i), d.flags(), capacity, verdict))
	}
	return append(lines, "choice: "+detectorName(choose(detectors, p, capacity)))
}
