package main

// The lesson "Evaluation: accuracy lies". Each float64(a*b) stops the compiler from fusing the
// product with a sum (NUM-1).

import (
	"fmt"
	"slices"
)

type fraudParameters struct {
	seed         uint32
	payments     int
	train        int
	rate         float64
	epochs       int
	threshold    float64
	thresholds   []float64
	missedCost   int
	blockedCost  int
	exerciseCost int
}

// region: parameters
var fraudLesson = fraudParameters{
	seed:         319,
	payments:     4000,
	train:        2800,
	rate:         1,
	epochs:       1000,
	threshold:    0.5,
	thresholds:   []float64{0.5, 0.3, 0.1, 0.02},
	missedCost:   250,
	blockedCost:  10,
	exerciseCost: 60,
}

// endregion: parameters

// A payment has a ratio x and a label y, which is 1 for a fraud and 0 for an honest payment.
type payment struct {
	x float64
	y int
}

// region: month

// makeMonth draws each payment's label, then its kind, then its ratio (DATA-1, DATA-2).
func makeMonth(g *generator, payments int) []payment {
	month := make([]payment, payments)
	for i := range month {
		fraud := g.draw() < 0.01
		kind := g.draw()
		switch {
		case fraud && kind < 0.85:
			month[i] = payment{x: 3 + float64(9*g.draw()), y: 1}
		case fraud:
			month[i] = payment{x: 0.3 + g.draw(), y: 1}
		case kind < 0.03:
			month[i] = payment{x: 2.5 + float64(3.5*g.draw()), y: 0}
		default: // Go makes calls from left to right, so the draws keep their order
			month[i] = payment{x: (0.2 + g.draw()) + g.draw(), y: 0}
		}
	}
	return month
}

// endregion: month

func countFrauds(rows []payment) int {
	frauds := 0
	for _, row := range rows {
		frauds += row.y
	}
	return frauds
}

// shuffle returns the indexes 0 … n − 1 in a random order (DATA-3).
func shuffle(g *generator, n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	for i := n - 1; i > 0; i-- {
		j := int(g.draw() * float64(i+1))
		order[i], order[j] = order[j], order[i]
	}
	return order
}

// pick returns the payments at the given indexes.
func pick(month []payment, indexes []int) []payment {
	rows := make([]payment, len(indexes))
	for i, index := range indexes {
		rows[i] = month[index]
	}
	return rows
}

// splitMonth makes the month, shuffles it with the same generator and cuts it in two (DATA-4).
func splitMonth(seed uint32, payments, trainSize int) (training, test []payment) {
	g := &generator{seed}
	month := makeMonth(g, payments)
	shuffled := pick(month, shuffle(g, payments))
	return shuffled[:trainSize], shuffled[trainSize:]
}

// A confusion matrix counts the four outcomes (SCORE-1).
type confusion struct {
	tp, fp, fn, tn int
}

func (c *confusion) add(y int, blocked bool) {
	switch {
	case blocked && y == 1:
		c.tp++
	case blocked:
		c.fp++
	case y == 1:
		c.fn++
	default:
		c.tn++
	}
}

// tally compares labels with blocks, where 1 means blocked.
func tally(labels, blocks []int) confusion {
	var c confusion
	for i, y := range labels {
		c.add(y, blocks[i] == 1)
	}
	return c
}

func (c confusion) total() int { return c.tp + c.fp + c.fn + c.tn }

// region: metrics

// The three percentages are NaN when there is nothing to divide by (SCORE-2, NUM-3).
func (c confusion) accuracy() float64  { return percent(c.tp+c.tn, c.total()) }
func (c confusion) precision() float64 { return percent(c.tp, c.tp+c.fp) }
func (c confusion) recall() float64    { return percent(c.tp, c.tp+c.fn) }

// endregion: metrics

// baselineAccuracy is the accuracy of blocking nothing (SCORE-3).
func baselineAccuracy(payments, frauds int) float64 {
	return percent(payments-frauds, payments)
}

// memorise scores the rule that blocks only the ratios of the training part's frauds (SCORE-4).
func memorise(training, rows []payment) confusion {
	seen := map[float64]bool{}
	for _, row := range training {
		if row.y == 1 {
			seen[row.x] = true
		}
	}
	var c confusion
	for _, row := range rows {
		c.add(row.y, seen[row.x])
	}
	return c
}

type model struct {
	w, b float64
}

// probability is how likely the model finds it that the ratio x is a fraud's (MODEL-1).
func (m model) probability(x float64) float64 {
	z := float64(m.w*x) + m.b
	return 1 / (1 + exp(-z))
}

// region: train

// train runs full-batch gradient descent (MODEL-2). It returns the final model, and the model
// after each epoch.
func train(rows []payment, rate float64, epochs int) (m model, history []model) {
	n := float64(len(rows))
	for epoch := 1; epoch <= epochs; epoch++ {
		var gw, gb float64
		for _, row := range rows {
			e := m.probability(row.x) - float64(row.y)
			gw += float64(e * row.x) // the conversion rounds the product first (NUM-1)
			gb += e
		}
		m.w -= (rate * gw) / n
		m.b -= (rate * gb) / n
		history = append(history, m)
	}
	return m, history
}

// endregion: train

// score blocks each payment whose probability is at or above the threshold (MODEL-4).
func (m model) score(rows []payment, threshold float64) confusion {
	var c confusion
	for _, row := range rows {
		c.add(row.y, m.probability(row.x) >= threshold)
	}
	return c
}

func (m model) sweep(rows []payment, thresholds []float64) []confusion {
	results := make([]confusion, len(thresholds))
	for i, threshold := range thresholds {
		results[i] = m.score(rows, threshold)
	}
	return results
}

// prices says what a missed fraud and a blocked honest payment cost (COST-1).
type prices struct {
	missed, blocked int
}

func (p prices) cost(c confusion) int {
	return c.fn*p.missed + c.fp*p.blocked
}

func (p prices) costs(results []confusion) []int {
	costs := make([]int, len(results))
	for i, c := range results {
		costs[i] = p.cost(c)
	}
	return costs
}

// cheapest returns the earliest threshold with the lowest cost (COST-2).
func cheapest(thresholds []float64, costs []int) float64 {
	return thresholds[slices.Index(costs, slices.Min(costs))]
}

// A section is a named run of printed lines.
type section struct {
	name  string
	lines []string
}

func joinSections(sections []section) []string {
	var lines []string
	for _, s := range sections {
		lines = append(lines, s.lines...)
	}
	return lines
}

func accuracyLiesProgram() []string {
	return joinSections(accuracyLies(fraudLesson))
}

// accuracyLies works through the whole lesson (LINES-1).
func accuracyLies(p fraudParameters) []section {
	training, test := splitMonth(p.seed, p.payments, p.train)
	m, _ := train(training, p.rate, p.epochs)
	results := m.sweep(test, p.thresholds)
	return []section{
		{"baseline", baselineLines(p.payments, countFrauds(training)+countFrauds(test))},
		{"split", splitLines(training, test)},
		{"model", modelLines(m, m.score(test, p.threshold))},
		{"quiz", quizLines()},
		{"sweep", sweepLines(p.thresholds, results)},
		{"cost", costLines(p.thresholds, results, prices{p.missedCost, p.blockedCost})},
		{"exercise", costLines(p.thresholds, results, prices{p.missedCost, p.exerciseCost})},
	}
}

func baselineLines(payments, frauds int) []string {
	accuracy := fixed(baselineAccuracy(payments, frauds), 2)
	return []string{
		fmt.Sprintf("payments: %d, frauds: %d", payments, frauds),
		fmt.Sprintf("“always normal”: accuracy %s%%, frauds caught: 0 of %d", accuracy, frauds),
	}
}

func splitLines(training, test []payment) []string {
	memorising := func(name string, rows []payment) string {
		c := memorise(training, rows)
		return fmt.Sprintf("memorising on the %s set: accuracy %s%%, caught %d of %d",
			name, fixed(c.accuracy(), 2), c.tp, countFrauds(rows))
	}
	return []string{
		fmt.Sprintf("training: %d payments, %d frauds", len(training), countFrauds(training)),
		fmt.Sprintf("test: %d payments, %d frauds", len(test), countFrauds(test)),
		memorising("training", training),
		memorising("test", test),
	}
}

func modelLines(m model, c confusion) []string {
	return []string{
		fmt.Sprintf("w = %s, b = %s", fixed(m.w, 4), fixed(m.b, 4)),
		fmt.Sprintf("frauds blocked (TP): %d", c.tp),
		fmt.Sprintf("honest blocked (FP): %d", c.fp),
		fmt.Sprintf("frauds missed (FN): %d", c.fn),
		fmt.Sprintf("honest allowed (TN): %d", c.tn),
		fmt.Sprintf("accuracy %s%%, %s", fixed(c.accuracy(), 2), precisionAndRecall(c)),
	}
}

func quizLines() []string {
	labels := []int{1, 0, 0, 1, 0, 0, 0, 1, 0, 0}
	blocks := []int{1, 1, 0, 0, 0, 1, 0, 1, 0, 0}
	return []string{precisionAndRecall(tally(labels, blocks))}
}

func sweepLines(thresholds []float64, results []confusion) []string {
	var lines []string
	for i, c := range results {
		lines = append(lines, fmt.Sprintf("threshold %s: TP %d, FP %d, FN %d → %s",
			fixed(thresholds[i], 2), c.tp, c.fp, c.fn, precisionAndRecall(c)))
	}
	return lines
}

func costLines(thresholds []float64, results []confusion, p prices) []string {
	costs := p.costs(results)
	var lines []string
	for i, c := range results {
		lines = append(lines, fmt.Sprintf("threshold %s: %d × €%d + %d × €%d = €%d",
			fixed(thresholds[i], 2), c.fn, p.missed, c.fp, p.blocked, costs[i]))
	}
	return append(lines, "cheapest threshold: "+fixed(cheapest(thresholds, costs), 2))
}

func precisionAndRecall(c confusion) string {
	return fmt.Sprintf("precision %s%%, recall %s%%", fixed(c.precision(), 2), fixed(c.recall(), 2))
}
