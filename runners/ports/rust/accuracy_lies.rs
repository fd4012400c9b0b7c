//! Accuracy lies: a fraud model, and why accuracy is the wrong score for it.
//!
//! The rule ids are those of spec/accuracy-lies.md.

use crate::numerics::{exp, fixed, Generator};
use std::io::{self, Write};

pub struct Parameters<'a> {
    pub seed: u32,
    pub payments: usize,
    pub train: usize,
    pub rate: f64,
    pub epochs: usize,
    pub threshold: f64,
    pub thresholds: &'a [f64],
    pub missed_cost: i64,
    pub blocked_cost: i64,
    pub exercise_cost: i64,
}

// region: parameters
const LESSON: Parameters<'_> = Parameters {
    seed: 319,
    payments: 4000,
    train: 2800,
    rate: 1.0,
    epochs: 1000,
    threshold: 0.5,
    thresholds: &[0.5, 0.3, 0.1, 0.02],
    missed_cost: 250,
    blocked_cost: 10,
    exercise_cost: 60,
};
// endregion: parameters

#[derive(Clone, Copy)]
pub struct Payment {
    pub ratio: f64,
    pub fraud: bool,
}

// region: month
/// Makes a month of payments, about 1% of them frauds (DATA-1, DATA-2).
pub fn month(generator: &mut Generator, payments: usize) -> Vec<Payment> {
    (0..payments).map(|_| payment(generator)).collect()
}

fn payment(generator: &mut Generator) -> Payment {
    let fraud = generator.draw() < 0.01;
    let kind = generator.draw();
    let ratio = match fraud {
        true if kind < 0.85 => 3.0 + 9.0 * generator.draw(),
        true => 0.3 + generator.draw(),
        false if kind < 0.03 => 2.5 + 3.5 * generator.draw(),
        false => (0.2 + generator.draw()) + generator.draw(),
    };
    Payment { ratio, fraud }
}
// endregion: month

pub fn count_frauds(payments: &[Payment]) -> usize {
    payments.iter().filter(|payment| payment.fraud).count()
}

/// Makes the month, then a shuffled order of its rows with the same generator (DATA-3).
pub fn shuffled_month(generator: &mut Generator, payments: usize) -> (Vec<Payment>, Vec<usize>) {
    let month = month(generator, payments);
    let mut order: Vec<usize> = (0..payments).collect();
    for i in (1..payments).rev() {
        let j = (generator.draw() * (i + 1) as f64) as usize;
        order.swap(i, j);
    }
    (month, order)
}

pub fn select(month: &[Payment], rows: &[usize]) -> Vec<Payment> {
    rows.iter().map(|&row| month[row]).collect()
}

/// Gives the training part and the test part, both in shuffled order (DATA-4).
pub fn split(month: &[Payment], order: &[usize], train: usize) -> (Vec<Payment>, Vec<Payment>) {
    let (train_rows, test_rows) = order.split_at(train);
    (select(month, train_rows), select(month, test_rows))
}

/// The four counts of SCORE-1. `fn` is a keyword, hence `fn_`.
#[derive(Clone, Copy, Default)]
pub struct Confusion {
    pub tp: i64,
    pub fp: i64,
    pub fn_: i64,
    pub tn: i64,
}

impl Confusion {
    /// Counts pairs of (is a fraud, was blocked).
    pub fn count(outcomes: impl IntoIterator<Item = (bool, bool)>) -> Self {
        let mut counts = Self::default();
        for outcome in outcomes {
            match outcome {
                (true, true) => counts.tp += 1,
                (false, true) => counts.fp += 1,
                (true, false) => counts.fn_ += 1,
                (false, false) => counts.tn += 1,
            }
        }
        counts
    }

    /// Scores a rule that decides, from the ratio alone, whether to block.
    pub fn of_rule(payments: &[Payment], blocks: impl Fn(f64) -> bool) -> Self {
        Self::count(payments.iter().map(|row| (row.fraud, blocks(row.ratio))))
    }
}

// region: metrics
/// Multiplies before it divides (SCORE-2). As reals, 0 ÷ 0 is NaN and not a panic (NUM-3).
pub fn percent(part: i64, whole: i64) -> f64 {
    (100.0 * part as f64) / whole as f64
}

impl Confusion {
    pub fn accuracy(&self) -> f64 {
        percent(self.tp + self.tn, self.tp + self.fp + self.fn_ + self.tn)
    }

    pub fn precision(&self) -> f64 {
        percent(self.tp, self.tp + self.fp)
    }

    pub fn recall(&self) -> f64 {
        percent(self.tp, self.tp + self.fn_)
    }
}
// endregion: metrics

/// The accuracy of blocking nothing (SCORE-3).
pub fn baseline(payments: usize, frauds: usize) -> f64 {
    percent((payments - frauds) as i64, payments as i64)
}

/// Blocks only the exact ratios of the frauds in the training part (SCORE-4).
pub fn memorise(training: &[Payment], payments: &[Payment]) -> Confusion {
    let frauds = training.iter().filter(|payment| payment.fraud);
    let seen: Vec<f64> = frauds.map(|payment| payment.ratio).collect();
    Confusion::of_rule(payments, |ratio| seen.contains(&ratio))
}

#[derive(Clone, Copy, Default)]
pub struct Model {
    pub w: f64,
    pub b: f64,
}

impl Model {
    /// The probability of fraud (MODEL-1).
    pub fn probability(&self, ratio: f64) -> f64 {
        let z = self.w * ratio + self.b;
        1.0 / (1.0 + exp(-z))
    }

    /// Blocks at or above the threshold (MODEL-4).
    pub fn score(&self, payments: &[Payment], threshold: f64) -> Confusion {
        Confusion::of_rule(payments, |ratio| self.probability(ratio) >= threshold)
    }

    pub fn sweep(&self, payments: &[Payment], thresholds: &[f64]) -> Vec<Confusion> {
        let score = |&threshold| self.score(payments, threshold);
        thresholds.iter().map(score).collect()
    }
}

// region: train
/// Full-batch gradient descent (MODEL-2). Returns the model after each epoch.
pub fn train(payments: &[Payment], rate: f64, epochs: usize) -> Vec<Model> {
    let n = payments.len() as f64;
    let mut model = Model { w: 0.0, b: 0.0 };
    let mut history = Vec::new();
    for _ in 0..epochs {
        // Not `sum()`, which starts from -0.0 in newer versions of Rust (NUM-2).
        let (mut gw, mut gb) = (0.0, 0.0);
        for payment in payments {
            let y = if payment.fraud { 1.0 } else { 0.0 };
            let error = model.probability(payment.ratio) - y;
            gw += error * payment.ratio;
            gb += error;
        }
        model.w -= (rate * gw) / n;
        model.b -= (rate * gb) / n;
        history.push(model);
    }
    history
}
// endregion: train

/// With no epochs the model is w = b = 0 (MODEL-2).
pub fn final_model(history: &[Model]) -> Model {
    history.last().copied().unwrap_or_default()
}

/// What each kind of mistake costs (COST-1).
#[derive(Clone, Copy)]
pub struct Prices {
    pub missed: i64,
    pub blocked: i64,
}

impl Prices {
    pub fn cost(&self, counts: &Confusion) -> i64 {
        counts.fn_ * self.missed + counts.fp * self.blocked
    }

    pub fn costs(&self, counts: &[Confusion]) -> Vec<i64> {
        counts.iter().map(|counts| self.cost(counts)).collect()
    }
}

/// The threshold with the lowest cost. `min_by_key` keeps the earliest of a tie (COST-2).
pub fn cheapest(thresholds: &[f64], costs: &[i64]) -> f64 {
    let best = (0..costs.len()).min_by_key(|&i| costs[i]);
    thresholds[best.expect("there is at least one threshold")]
}

fn baseline_lines(month: &[Payment]) -> Vec<String> {
    let (payments, frauds) = (month.len(), count_frauds(month));
    let accuracy = fixed(baseline(payments, frauds), 2);
    vec![
        format!("payments: {payments}, frauds: {frauds}"),
        format!("“always normal”: accuracy {accuracy}%, frauds caught: 0 of {frauds}"),
    ]
}

fn split_lines(training: &[Payment], test: &[Payment]) -> Vec<String> {
    let parts = [("training", training), ("test", test)];
    let sizes = parts.map(|(name, part)| {
        let (size, frauds) = (part.len(), count_frauds(part));
        format!("{name}: {size} payments, {frauds} frauds")
    });
    let scores = parts.map(|(name, part)| {
        let counts = memorise(training, part);
        let accuracy = fixed(counts.accuracy(), 2);
        let (tp, frauds) = (counts.tp, count_frauds(part));
        format!("memorising on the {name} set: accuracy {accuracy}%, caught {tp} of {frauds}")
    });
    [sizes, scores].concat()
}

fn precision_and_recall(counts: &Confusion) -> String {
    let precision = fixed(counts.precision(), 2);
    let recall = fixed(counts.recall(), 2);
    format!("precision {precision}%, recall {recall}%")
}

fn model_lines(model: &Model, counts: &Confusion) -> Vec<String> {
    let accuracy = fixed(counts.accuracy(), 2);
    vec![
        format!("w = {}, b = {}", fixed(model.w, 4), fixed(model.b, 4)),
        format!("frauds blocked (TP): {}", counts.tp),
        format!("honest blocked (FP): {}", counts.fp),
        format!("frauds missed (FN): {}", counts.fn_),
        format!("honest allowed (TN): {}", counts.tn),
        format!("accuracy {accuracy}%, {}", precision_and_recall(counts)),
    ]
}

fn quiz_lines() -> Vec<String> {
    let labels = [1, 0, 0, 1, 0, 0, 0, 1, 0, 0].map(|label| label == 1);
    let blocks = [1, 1, 0, 0, 0, 1, 0, 1, 0, 0].map(|block| block == 1);
    let counts = Confusion::count(labels.into_iter().zip(blocks));
    vec![precision_and_recall(&counts)]
}

fn sweep_lines(thresholds: &[f64], sweep: &[Confusion]) -> Vec<String> {
    let mut lines = Vec::new();
    for (&threshold, counts) in thresholds.iter().zip(sweep) {
        let Confusion { tp, fp, fn_, .. } = counts;
        lines.push(format!(
            "threshold {}: TP {tp}, FP {fp}, FN {fn_} → {}",
            fixed(threshold, 2),
            precision_and_recall(counts)
        ));
    }
    lines
}

fn cost_lines(thresholds: &[f64], sweep: &[Confusion], missed: i64, blocked: i64) -> Vec<String> {
    let costs = Prices { missed, blocked }.costs(sweep);
    let mut lines = Vec::new();
    for ((&threshold, counts), cost) in thresholds.iter().zip(sweep).zip(&costs) {
        let Confusion { fp, fn_, .. } = counts;
        lines.push(format!(
            "threshold {}: {fn_} × €{missed} + {fp} × €{blocked} = €{cost}",
            fixed(threshold, 2)
        ));
    }
    let best = cheapest(thresholds, &costs);
    lines.push(format!("cheapest threshold: {}", fixed(best, 2)));
    lines
}

/// The whole lesson, as named sections of lines (LINES-1).
pub fn sections(lesson: &Parameters<'_>) -> [(&'static str, Vec<String>); 7] {
    let (month, order) = shuffled_month(&mut Generator::new(lesson.seed), lesson.payments);
    let (training, test) = split(&month, &order, lesson.train);
    let model = final_model(&train(&training, lesson.rate, lesson.epochs));
    let counts = model.score(&test, lesson.threshold);
    let sweep = model.sweep(&test, lesson.thresholds);
    let costs_at = |blocked| cost_lines(lesson.thresholds, &sweep, lesson.missed_cost, blocked);
    [
        ("baseline", baseline_lines(&month)),
        ("split", split_lines(&training, &test)),
        ("model", model_lines(&model, &counts)),
        ("quiz", quiz_lines()),
        ("sweep", sweep_lines(lesson.thresholds, &sweep)),
        ("cost", costs_at(lesson.blocked_cost)),
        ("exercise", costs_at(lesson.exercise_cost)),
    ]
}

/// The lesson program.
pub fn print() -> io::Result<()> {
    for line in sections(&LESSON).iter().flat_map(|(_, lines)| lines) {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
