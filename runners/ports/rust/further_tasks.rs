//! The further tasks of spec/accuracy-lies.md, which print nothing.

use crate::accuracy_lies::{cheapest, count_frauds, Confusion, Model, Payment, Prices};

/// Divides as reals, so that 0 ÷ 0 is NaN (NUM-3).
fn fraction(part: i64, whole: i64) -> f64 {
    part as f64 / whole as f64
}

/// Each threshold is one division, since repeated addition would drift (MORE-1).
pub fn grid(steps: i64, divisor: i64) -> Vec<f64> {
    (1..=steps).map(|k| fraction(k, divisor)).collect()
}

/// The earlier payments train, and the later ones test (MORE-2).
pub fn time_split(month: &[Payment], train: usize) -> (&[Payment], &[Payment]) {
    month.split_at(train)
}

/// Gives training rows and test rows with the same share of frauds (MORE-3).
pub fn stratified_split(
    month: &[Payment],
    order: &[usize],
    train: usize,
) -> (Vec<usize>, Vec<usize>) {
    let mut fraud_room = (2 * count_frauds(month) * train + month.len()) / (2 * month.len());
    let mut honest_room = train - fraud_room;
    let (mut train_rows, mut test_rows) = (Vec::new(), Vec::new());
    for &row in order {
        let room = if month[row].fraud {
            &mut fraud_room
        } else {
            &mut honest_room
        };
        if *room > 0 {
            *room -= 1;
            train_rows.push(row);
        } else {
            test_rows.push(row);
        }
    }
    (train_rows, test_rows)
}

pub struct Validated {
    pub validation_costs: Vec<i64>,
    pub threshold: f64,
    pub test_counts: Confusion,
    pub test_cost: i64,
}

/// Picks the threshold on the validation part, so that the test part is used once (MORE-4).
pub fn validate(
    model: &Model,
    held_out: &[Payment],
    validation: usize,
    thresholds: &[f64],
    prices: &Prices,
) -> Validated {
    let (validation_part, test_part) = held_out.split_at(validation);
    let validation_costs = prices.costs(&model.sweep(validation_part, thresholds));
    let threshold = cheapest(thresholds, &validation_costs);
    let test_counts = model.score(test_part, threshold);
    Validated {
        validation_costs,
        threshold,
        test_counts,
        test_cost: prices.cost(&test_counts),
    }
}

/// A fraction, which is NaN whenever TP is 0 (MORE-5).
pub fn f1(counts: &Confusion) -> f64 {
    let precision = fraction(counts.tp, counts.tp + counts.fp);
    let recall = fraction(counts.tp, counts.tp + counts.fn_);
    ((2.0 * precision) * recall) / (precision + recall)
}

/// The mean of the two classes' recalls, as a fraction (MORE-5).
pub fn balanced_accuracy(counts: &Confusion) -> f64 {
    let recall = fraction(counts.tp, counts.tp + counts.fn_);
    let specificity = fraction(counts.tn, counts.tn + counts.fp);
    (recall + specificity) / 2.0
}

pub struct Point {
    pub threshold: f64,
    pub precision: f64,
    pub recall: f64,
    pub fpr: f64,
}

/// One point for each distinct score, from rows of (score, is a fraud) (MORE-6).
pub fn curve(mut rows: Vec<(f64, bool)>) -> Vec<Point> {
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let frauds = rows.iter().filter(|&&(_, fraud)| fraud).count() as i64;
    let honest = rows.len() as i64 - frauds;
    let (mut tp, mut fp) = (0, 0);
    let mut points = Vec::new();
    for (i, &(score, fraud)) in rows.iter().enumerate() {
        if fraud {
            tp += 1;
        } else {
            fp += 1;
        }
        // Tied rows move together, so only the last of them makes a point.
        if i + 1 == rows.len() || rows[i + 1].0 != score {
            points.push(Point {
                threshold: score,
                precision: fraction(tp, tp + fp),
                recall: fraction(tp, frauds),
                fpr: fraction(fp, honest),
            });
        }
    }
    points
}

/// The step-wise area under precision against recall (MORE-7).
pub fn pr_area(points: &[Point]) -> f64 {
    let (mut area, mut last_recall) = (0.0, 0.0);
    for point in points {
        area += (point.recall - last_recall) * point.precision;
        last_recall = point.recall;
    }
    area
}

/// The area under recall against the false positive rate, in trapezoids (MORE-7).
pub fn roc_area(points: &[Point]) -> f64 {
    let (mut area, mut last_recall, mut last_fpr) = (0.0, 0.0, 0.0);
    for point in points {
        area += ((point.fpr - last_fpr) * (point.recall + last_recall)) / 2.0;
        (last_recall, last_fpr) = (point.recall, point.fpr);
    }
    area
}

/// The probability at which blocking and allowing cost the same (MORE-8).
pub fn cost_threshold(prices: &Prices) -> f64 {
    fraction(prices.blocked, prices.blocked + prices.missed)
}
