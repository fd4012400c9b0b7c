package main

// The tasks that the lesson sets, or mentions in passing.

import (
	"cmp"
	"slices"
)

// grid divides for each threshold, since adding a step again and again would drift (MORE-1).
func grid(steps, divisor int) []float64 {
	thresholds := make([]float64, steps)
	for i := range thresholds {
		thresholds[i] = divide(i+1, divisor)
	}
	return thresholds
}

// splitByTime trains on the start of the month and tests on its end (MORE-2).
func splitByTime(seed uint32, payments, trainSize int) (training, test []payment) {
	month := makeMonth(&generator{seed}, payments)
	return month[:trainSize], month[trainSize:]
}

// stratify splits the order so that both parts keep the month's share of frauds (MORE-3).
func stratify(month []payment, order []int, trainSize int) (trainRows, testRows []int) {
	frauds := (2*countFrauds(month)*trainSize + len(month)) / (2 * len(month))
	room := [2]int{trainSize - frauds, frauds} // by label
	for _, index := range order {
		if y := month[index].y; room[y] > 0 {
			room[y]--
			trainRows = append(trainRows, index)
		} else {
			testRows = append(testRows, index)
		}
	}
	return trainRows, testRows
}

// validate picks a threshold on the first rows, and only then looks at the rest (MORE-4).
func validate(m model, heldOut []payment, validationSize int, thresholds []float64, p prices) (
	costs []int, best float64, onTest confusion,
) {
	costs = p.costs(m.sweep(heldOut[:validationSize], thresholds))
	best = cheapest(thresholds, costs)
	return costs, best, m.score(heldOut[validationSize:], best)
}

// f1 is a fraction, and NaN whenever TP is 0 (MORE-5).
func (c confusion) f1() float64 {
	precision, recall := divide(c.tp, c.tp+c.fp), divide(c.tp, c.tp+c.fn)
	return (2 * precision * recall) / (precision + recall)
}

// balancedFraction is the mean of the two classes' recalls (MORE-5).
func (c confusion) balancedFraction() float64 {
	return (divide(c.tp, c.tp+c.fn) + divide(c.tn, c.tn+c.fp)) / 2
}

type curvePoint struct {
	threshold, precision, recall, fpr float64
}

// curve has a point for each distinct score, from the highest down (MORE-6). Here a row's x is
// its score.
func curve(rows []payment) []curvePoint {
	ranked := slices.Clone(rows)
	slices.SortFunc(ranked, func(a, b payment) int { return cmp.Compare(b.x, a.x) })
	frauds := countFrauds(rows)
	var points []curvePoint
	var c confusion
	for i, row := range ranked {
		c.add(row.y, true)
		if i+1 < len(ranked) && ranked[i+1].x == row.x {
			continue // tied rows move together
		}
		points = append(points, curvePoint{
			threshold: row.x,
			precision: divide(c.tp, c.tp+c.fp),
			recall:    divide(c.tp, frauds),
			fpr:       divide(c.fp, len(rows)-frauds),
		})
	}
	return points
}

// areas sums steps under the PR curve and trapezoids under the ROC curve (MORE-7).
func areas(points []curvePoint) (pr, roc float64) {
	var before curvePoint
	for _, p := range points {
		pr += float64((p.recall - before.recall) * p.precision)
		// The compiler turns ÷ 2 into a product, which it could then fuse (NUM-1).
		roc += float64((p.fpr - before.fpr) * (p.recall + before.recall) / 2)
		before = p
	}
	return pr, roc
}

// impliedThreshold is the probability at which blocking and allowing cost the same (MORE-8).
func (p prices) impliedThreshold() float64 {
	return divide(p.blocked, p.blocked+p.missed)
}
