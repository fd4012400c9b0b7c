package main

// Adapters from requests to the functions of the lessons.

func addLessonOperations(operations map[string]operation) {
	operations["month"] = answerMonth
	operations["shuffle"] = answerShuffle
	operations["split"] = answerSplit
	operations["confusion"] = answerConfusion
	operations["metrics"] = answerMetrics
	operations["baseline"] = answerBaseline
	operations["memorise"] = answerMemorise
	operations["probability"] = answerProbability
	operations["train"] = answerTrain
	operations["fit"] = answerFit
	operations["sweep"] = answerSweep
	operations["cost"] = answerCost
	operations["accuracy-lies"] = answerAccuracyLies
	operations["grid"] = answerGrid
	operations["time-split"] = answerTimeSplit
	operations["stratified-split"] = answerStratifiedSplit
	operations["validate"] = answerValidate
	operations["scores"] = answerScores
	operations["curves"] = answerCurves
	operations["cost-threshold"] = answerCostThreshold
	operations["detector"] = answerDetector
	operations["choose"] = answerChoose
	operations["error-table"] = answerErrorTable
}

func answerMonth(in request, out *reply) {
	g := &generator{in.uint32("seed")}
	month := makeMonth(g, in.int("payments"))
	writeRows(out, "x", "y", month)
	out.ints("frauds", countFrauds(month))
	out.uint32s("state", g.state)
}

func answerShuffle(in request, out *reply) {
	g := &generator{in.uint32("seed")}
	month := makeMonth(g, in.int("payments"))
	out.ints("order", shuffle(g, len(month))...)
	out.uint32s("state", g.state)
}

func answerSplit(in request, out *reply) {
	training, test := splitMonth(in.uint32("seed"), in.int("payments"), in.int("train"))
	writeRows(out, "train_x", "train_y", training)
	writeRows(out, "test_x", "test_y", test)
	out.ints("train_size", len(training))
	out.ints("test_size", len(test))
	writeFrauds(out, training, test)
}

func answerConfusion(in request, out *reply) {
	writeConfusion(out, tally(in.ints("y"), in.ints("blocked")))
}

func answerMetrics(in request, out *reply) {
	writeMetrics(out, readConfusion(in))
}

func answerBaseline(in request, out *reply) {
	out.reals("accuracy", baselineAccuracy(in.int("payments"), in.int("frauds")))
}

func answerMemorise(in request, out *reply) {
	writeConfusion(out, memorise(readRows(in, "train_x", "train_y"), readRows(in, "x", "y")))
}

func answerProbability(in request, out *reply) {
	out.reals("p", each(in.reals("x"), readModel(in).probability)...)
}

func answerTrain(in request, out *reply) {
	_, history := train(readRows(in, "x", "y"), in.real("rate"), in.int("epochs"))
	writeHistory(out, history)
}

func answerFit(in request, out *reply) {
	training, _ := splitMonth(in.uint32("seed"), in.int("payments"), in.int("train"))
	_, history := train(training, in.real("rate"), in.int("epochs"))
	writeHistory(out, history)
}

func answerSweep(in request, out *reply) {
	writeConfusion(out, readModel(in).sweep(readRows(in, "x", "y"), in.reals("thresholds"))...)
}

func answerCost(in request, out *reply) {
	costs := readPrices(in).costs(readConfusions(in))
	out.ints("costs", costs...)
	out.reals("cheapest", cheapest(in.reals("thresholds"), costs))
}

func answerAccuracyLies(in request, out *reply) {
	writeSections(out, accuracyLies(fraudParameters{
		seed:         in.uint32("seed"),
		payments:     in.int("payments"),
		train:        in.int("train"),
		rate:         in.real("rate"),
		epochs:       in.int("epochs"),
		threshold:    in.real("threshold"),
		thresholds:   in.reals("thresholds"),
		missedCost:   in.int("missed_cost"),
		blockedCost:  in.int("blocked_cost"),
		exerciseCost: in.int("exercise_cost"),
	}))
}

func answerGrid(in request, out *reply) {
	out.reals("thresholds", grid(in.int("steps"), in.int("divisor"))...)
}

func answerTimeSplit(in request, out *reply) {
	training, test := splitByTime(in.uint32("seed"), in.int("payments"), in.int("train"))
	m, history := train(training, in.real("rate"), in.int("epochs"))
	writeFrauds(out, training, test)
	writeHistory(out, history)
	writeConfusion(out, m.score(test, in.real("threshold")))
}

func answerStratifiedSplit(in request, out *reply) {
	g := &generator{in.uint32("seed")}
	month := makeMonth(g, in.int("payments"))
	trainRows, testRows := stratify(month, shuffle(g, len(month)), in.int("train"))
	out.ints("train_rows", trainRows...)
	out.ints("test_rows", testRows...)
	writeFrauds(out, pick(month, trainRows), pick(month, testRows))
}

func answerValidate(in request, out *reply) {
	p := readPrices(in)
	costs, best, onTest := validate(
		readModel(in), readRows(in, "x", "y"), in.int("validation"), in.reals("thresholds"), p)
	out.ints("costs", costs...)
	out.reals("cheapest", best)
	writeConfusion(out, onTest)
	out.ints("cost", p.cost(onTest))
}

func answerScores(in request, out *reply) {
	c := readConfusion(in)
	out.reals("f1", c.f1())
	out.reals("balanced", c.balancedFraction())
}

func answerCurves(in request, out *reply) {
	points := curve(readRows(in, "scores", "y"))
	out.reals("thresholds", each(points, func(p curvePoint) float64 { return p.threshold })...)
	out.reals("precision", each(points, func(p curvePoint) float64 { return p.precision })...)
	out.reals("recall", each(points, func(p curvePoint) float64 { return p.recall })...)
	out.reals("fpr", each(points, func(p curvePoint) float64 { return p.fpr })...)
	pr, roc := areas(points)
	out.reals("pr_area", pr)
	out.reals("roc_area", roc)
}

func answerCostThreshold(in request, out *reply) {
	out.reals("threshold", readPrices(in).impliedThreshold())
}

func answerDetector(in request, out *reply) {
	d := readConfusion(in)
	out.ints("frauds", d.frauds())
	out.ints("honest", d.honest())
	out.ints("flags", d.flags())
	out.ints("unflagged", d.unflagged())
	out.ints("total", d.total())
	writeMetrics(out, d)
	out.reals("balanced", d.balancedPercent())
	out.reals("step", d.recallStep())
}

func answerChoose(in request, out *reply) {
	detectors, capacity := readConfusions(in), in.int("capacity")
	p := prices{in.int("miss_cost"), in.int("alarm_cost")}
	feasible := make([]int, len(detectors))
	for i, d := range detectors {
		if d.feasible(capacity) {
			feasible[i] = 1
		}
	}
	out.ints("costs", p.costs(detectors)...)
	out.ints("feasible", feasible...)
	out.ints("choice", choose(detectors, p, capacity))
}

func answerErrorTable(in request, out *reply) {
	writeSections(out, errorTable(tableParameters{
		detectors:     readConfusions(in),
		missCost:      in.int("miss_cost"),
		alarmCost:     in.int("alarm_cost"),
		highAlarmCost: in.int("high_alarm_cost"),
		capacity:      in.int("capacity"),
	}))
}

func readRows(in request, xName, yName string) []payment {
	x, y := in.reals(xName), in.ints(yName)
	rows := make([]payment, len(x))
	for i := range rows {
		rows[i] = payment{x[i], y[i]}
	}
	return rows
}

func readModel(in request) model {
	return model{in.real("w"), in.real("b")}
}

func readPrices(in request) prices {
	return prices{in.int("missed_cost"), in.int("blocked_cost")}
}

func readConfusion(in request) confusion {
	return confusion{in.int("tp"), in.int("fp"), in.int("fn"), in.int("tn")}
}

// readConfusions reads a list of matrices. Some operations need no tp or tn, which then stay 0.
func readConfusions(in request) []confusion {
	fp, fn := in.ints("fp"), in.ints("fn")
	optional := func(name string) []int {
		if _, given := in[name]; given {
			return in.ints(name)
		}
		return make([]int, len(fp))
	}
	tp, tn := optional("tp"), optional("tn")
	results := make([]confusion, len(fp))
	for i := range results {
		results[i] = confusion{tp[i], fp[i], fn[i], tn[i]}
	}
	return results
}

func writeRows(out *reply, xName, yName string, rows []payment) {
	out.reals(xName, each(rows, func(row payment) float64 { return row.x })...)
	out.ints(yName, each(rows, func(row payment) int { return row.y })...)
}

func writeFrauds(out *reply, training, test []payment) {
	out.ints("train_frauds", countFrauds(training))
	out.ints("test_frauds", countFrauds(test))
}

func writeConfusion(out *reply, results ...confusion) {
	out.ints("tp", each(results, func(c confusion) int { return c.tp })...)
	out.ints("fp", each(results, func(c confusion) int { return c.fp })...)
	out.ints("fn", each(results, func(c confusion) int { return c.fn })...)
	out.ints("tn", each(results, func(c confusion) int { return c.tn })...)
}

func writeMetrics(out *reply, c confusion) {
	out.reals("accuracy", c.accuracy())
	out.reals("precision", c.precision())
	out.reals("recall", c.recall())
}

func writeHistory(out *reply, history []model) {
	out.reals("w", each(history, func(m model) float64 { return m.w })...)
	out.reals("b", each(history, func(m model) float64 { return m.b })...)
}

func writeSections(out *reply, sections []section) {
	for _, s := range sections {
		out.lines(s.name, s.lines...)
	}
}
