//! The error table: three detectors, their scores, and the choice between them.
//!
//! The rule ids are those of spec/error-table.md.

use crate::accuracy_lies::{percent, Confusion, Prices};
use crate::numerics::fixed;
use std::io::{self, Write};

pub struct Parameters<'a> {
    pub tp: &'a [i64],
    pub fp: &'a [i64],
    pub fn_: &'a [i64],
    pub tn: &'a [i64],
    pub miss_cost: i64,
    pub alarm_cost: i64,
    pub high_alarm_cost: i64,
    pub capacity: i64,
}

// region: parameters
const LESSON: Parameters<'_> = Parameters {
    tp: &[0, 8, 9],
    fp: &[0, 20, 16],
    fn_: &[10, 2, 1],
    tn: &[990, 970, 974],
    miss_cost: 100,
    alarm_cost: 1,
    high_alarm_cost: 50,
    capacity: 26,
};
// endregion: parameters

/// A detector is known by its four counts. This lesson adds totals (TABLE-1) and scores (TABLE-2).
pub type Detector = Confusion;

impl Detector {
    pub fn frauds(&self) -> i64 {
        self.tp + self.fn_
    }

    pub fn honest(&self) -> i64 {
        self.fp + self.tn
    }

    pub fn flags(&self) -> i64 {
        self.tp + self.fp
    }

    pub fn unflagged(&self) -> i64 {
        self.fn_ + self.tn
    }

    pub fn total(&self) -> i64 {
        self.frauds() + self.honest()
    }

    /// Balanced accuracy, as a percentage.
    pub fn balanced(&self) -> f64 {
        (self.recall() + percent(self.tn, self.honest())) / 2.0
    }

    /// How far one more miss moves recall.
    pub fn step(&self) -> f64 {
        match self.frauds() {
            0 => f64::NAN, // dividing would give infinity
            frauds => 100.0 / frauds as f64,
        }
    }
}

// region: choose
/// Every flag is reviewed, so the flags must fit the capacity (TABLE-3).
pub fn is_feasible(detector: &Detector, capacity: i64) -> bool {
    detector.flags() <= capacity
}

/// The cheapest feasible detector, if any. `min_by_key` keeps the earliest of a tie (TABLE-3).
pub fn choose(detectors: &[Detector], prices: &Prices, capacity: i64) -> Option<usize> {
    (0..detectors.len())
        .filter(|&i| is_feasible(&detectors[i], capacity))
        .min_by_key(|&i| prices.cost(&detectors[i]))
}
// endregion: choose

fn name(index: usize) -> String {
    match index {
        0 => "baseline".to_string(),
        _ => format!("model {index}"),
    }
}

fn matrix_lines(detectors: &[Detector]) -> Vec<String> {
    let mut lines = Vec::new();
    for (i, detector) in detectors.iter().enumerate() {
        let rows = [
            ("fraud", detector.tp, detector.fn_, detector.frauds()),
            ("honest", detector.fp, detector.tn, detector.honest()),
            (
                "total",
                detector.flags(),
                detector.unflagged(),
                detector.total(),
            ),
        ];
        for (truth, flagged, unflagged, all) in rows {
            lines.push(format!(
                "{}, {truth}: {flagged} flagged, {unflagged} unflagged, {all} in all",
                name(i)
            ));
        }
    }
    lines
}

fn score_lines(detectors: &[Detector]) -> Vec<String> {
    let mut lines = Vec::new();
    for (i, detector) in detectors.iter().enumerate() {
        lines.push(format!(
            "{}: accuracy {}%, precision {}%, recall {}%, balanced {}%",
            name(i),
            fixed(detector.accuracy(), 1),
            fixed(detector.precision(), 1),
            fixed(detector.recall(), 1),
            fixed(detector.balanced(), 1)
        ));
    }
    let step = fixed(detectors[0].step(), 1);
    lines.push(format!("one more miss moves recall by {step} points"));
    lines
}

fn cost_lines(detectors: &[Detector], price_lists: &[Prices]) -> Vec<String> {
    let mut lines = Vec::new();
    for prices in price_lists {
        let Prices { missed, blocked } = prices;
        for (i, detector) in detectors.iter().enumerate() {
            let Detector { fp, fn_, .. } = detector;
            let (name, cost) = (name(i), prices.cost(detector));
            lines.push(format!(
                "{name}: {fn_} × {missed} + {fp} × {blocked} = {cost}"
            ));
        }
    }
    lines
}

fn capacity_lines(detectors: &[Detector], prices: &Prices, capacity: i64) -> Vec<String> {
    let mut lines = Vec::new();
    for (i, detector) in detectors.iter().enumerate() {
        let (name, flags) = (name(i), detector.flags());
        let verdict = if is_feasible(detector, capacity) {
            "feasible"
        } else {
            "infeasible"
        };
        lines.push(format!(
            "{name}: {flags} flags, room for {capacity} → {verdict}"
        ));
    }
    let choice = choose(detectors, prices, capacity).map(name);
    lines.push(format!("choice: {}", choice.as_deref().unwrap_or("none")));
    lines
}

/// The whole lesson, as named sections of lines (TABLE-4).
pub fn sections(lesson: &Parameters<'_>) -> [(&'static str, Vec<String>); 4] {
    let detectors: Vec<Detector> = (0..lesson.tp.len())
        .map(|i| Detector {
            tp: lesson.tp[i],
            fp: lesson.fp[i],
            fn_: lesson.fn_[i],
            tn: lesson.tn[i],
        })
        .collect();
    let usual = Prices {
        missed: lesson.miss_cost,
        blocked: lesson.alarm_cost,
    };
    let high = Prices {
        blocked: lesson.high_alarm_cost,
        ..usual
    };
    [
        ("matrices", matrix_lines(&detectors)),
        ("scores", score_lines(&detectors)),
        ("costs", cost_lines(&detectors, &[usual, high])),
        (
            "capacity",
            capacity_lines(&detectors, &usual, lesson.capacity),
        ),
    ]
}

/// The lesson program.
pub fn print() -> io::Result<()> {
    for line in sections(&LESSON).iter().flat_map(|(_, lines)| lines) {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
