//! Adapters from requests to the functions of the lessons.

use crate::accuracy_lies::{self, count_frauds, Confusion, Model, Payment, Prices};
use crate::error_table::{self, Detector};
use crate::further_tasks;
use crate::numerics::Generator;
use crate::protocol::{Operation, Reply, Request, Result, Token};

pub const OPERATIONS: &[Operation] = &[
    ("month", month),
    ("shuffle", shuffle),
    ("split", split),
    ("confusion", confusion),
    ("metrics", metrics),
    ("baseline", baseline),
    ("memorise", memorise),
    ("probability", probability),
    ("train", train),
    ("fit", fit),
    ("sweep", sweep),
    ("cost", cost),
    ("accuracy-lies", accuracy_lies_lines),
    ("grid", grid),
    ("time-split", time_split),
    ("stratified-split", stratified_split),
    ("validate", validate),
    ("scores", scores),
    ("curves", curves),
    ("cost-threshold", cost_threshold),
    ("detector", detector),
    ("choose", choose),
    ("error-table", error_table_lines),
];

fn read_nonempty<T: Token>(request: &Request<'_>, name: &str) -> Result<Vec<T>> {
    let list = request.list(name)?;
    if list.is_empty() {
        return Err(format!("{name} must not be empty"));
    }
    Ok(list)
}

/// Reads a list that describes the same rows as another, since `zip` would hide a mismatch.
fn read_column<T: Token>(request: &Request<'_>, name: &str, rows: usize) -> Result<Vec<T>> {
    let list = request.list(name)?;
    if list.len() != rows {
        return Err(format!("{name} has length {}, not {rows}", list.len()));
    }
    Ok(list)
}

fn read_payments(request: &Request<'_>, x: &str, y: &str) -> Result<Vec<Payment>> {
    let ratios: Vec<f64> = request.list(x)?;
    let labels = read_column(request, y, ratios.len())?;
    let rows = ratios.into_iter().zip(labels);
    Ok(rows
        .map(|(ratio, fraud)| Payment { ratio, fraud })
        .collect())
}

fn read_generator(request: &Request<'_>) -> Result<Generator> {
    Ok(Generator::new(request.one("seed")?))
}

fn read_shuffled_month(request: &Request<'_>) -> Result<(Vec<Payment>, Vec<usize>)> {
    let payments = request.one("payments")?;
    Ok(accuracy_lies::shuffled_month(
        &mut read_generator(request)?,
        payments,
    ))
}

fn read_counts(request: &Request<'_>) -> Result<Confusion> {
    Ok(Confusion {
        tp: request.one("tp")?,
        fp: request.one("fp")?,
        fn_: request.one("fn")?,
        tn: request.one("tn")?,
    })
}

/// Reads the mistakes of each row. The other two counts cost nothing, and stay 0.
fn read_mistakes(request: &Request<'_>, rows: usize) -> Result<Vec<Confusion>> {
    let fp = read_column(request, "fp", rows)?;
    let fn_ = read_column(request, "fn", rows)?;
    let mistakes = fp.into_iter().zip(fn_);
    Ok(mistakes
        .map(|(fp, fn_)| Confusion {
            fp,
            fn_,
            ..Confusion::default()
        })
        .collect())
}

fn read_model(request: &Request<'_>) -> Result<Model> {
    Ok(Model {
        w: request.one("w")?,
        b: request.one("b")?,
    })
}

fn read_prices(request: &Request<'_>, missed: &str, blocked: &str) -> Result<Prices> {
    Ok(Prices {
        missed: request.one(missed)?,
        blocked: request.one(blocked)?,
    })
}

fn write_payments(reply: &mut Reply, x: &str, y: &str, payments: &[Payment]) {
    reply.list(x, payments.iter().map(|payment| payment.ratio));
    reply.list(y, payments.iter().map(|payment| payment.fraud));
}

/// One value and a list of one look the same in a reply, so this writes either (WIRE-3).
fn write_counts(reply: &mut Reply, counts: &[Confusion]) {
    reply.list("tp", counts.iter().map(|counts| counts.tp));
    reply.list("fp", counts.iter().map(|counts| counts.fp));
    reply.list("fn", counts.iter().map(|counts| counts.fn_));
    reply.list("tn", counts.iter().map(|counts| counts.tn));
}

fn write_metrics(reply: &mut Reply, counts: &Confusion) {
    reply.one("accuracy", counts.accuracy());
    reply.one("precision", counts.precision());
    reply.one("recall", counts.recall());
}

/// Trains as the request says, writes each epoch's weights, and returns the final model.
fn run_training(request: &Request<'_>, reply: &mut Reply, training: &[Payment]) -> Result<Model> {
    if training.is_empty() {
        return Err("training needs at least one row".to_string());
    }
    let history = accuracy_lies::train(training, request.one("rate")?, request.one("epochs")?);
    reply.list("w", history.iter().map(|model| model.w));
    reply.list("b", history.iter().map(|model| model.b));
    Ok(accuracy_lies::final_model(&history))
}

fn month(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let mut generator = read_generator(request)?;
    let month = accuracy_lies::month(&mut generator, request.one("payments")?);
    write_payments(reply, "x", "y", &month);
    reply.one("frauds", count_frauds(&month));
    reply.one("state", generator.state());
    Ok(())
}

fn shuffle(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let mut generator = read_generator(request)?;
    let (_, order) = accuracy_lies::shuffled_month(&mut generator, request.one("payments")?);
    reply.list("order", order);
    reply.one("state", generator.state());
    Ok(())
}

fn split(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let (month, order) = read_shuffled_month(request)?;
    let train = request.within("train", 0..=month.len())?;
    let (training, test) = accuracy_lies::split(&month, &order, train);
    write_payments(reply, "train_x", "train_y", &training);
    write_payments(reply, "test_x", "test_y", &test);
    reply.one("train_size", training.len());
    reply.one("train_frauds", count_frauds(&training));
    reply.one("test_size", test.len());
    reply.one("test_frauds", count_frauds(&test));
    Ok(())
}

fn confusion(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let labels: Vec<bool> = request.list("y")?;
    let blocks = read_column(request, "blocked", labels.len())?;
    write_counts(reply, &[Confusion::count(labels.into_iter().zip(blocks))]);
    Ok(())
}

fn metrics(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    write_metrics(reply, &read_counts(request)?);
    Ok(())
}

fn baseline(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let payments = request.one("payments")?;
    let frauds = request.within("frauds", 0..=payments)?;
    reply.one("accuracy", accuracy_lies::baseline(payments, frauds));
    Ok(())
}

fn memorise(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let training = read_payments(request, "train_x", "train_y")?;
    let payments = read_payments(request, "x", "y")?;
    write_counts(reply, &[accuracy_lies::memorise(&training, &payments)]);
    Ok(())
}

fn probability(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let model = read_model(request)?;
    let ratios: Vec<f64> = request.list("x")?;
    reply.list("p", ratios.iter().map(|&ratio| model.probability(ratio)));
    Ok(())
}

fn train(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    run_training(request, reply, &read_payments(request, "x", "y")?)?;
    Ok(())
}

fn fit(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let (month, order) = read_shuffled_month(request)?;
    let train = request.within("train", 1..=month.len())?;
    let (training, _) = accuracy_lies::split(&month, &order, train);
    run_training(request, reply, &training)?;
    Ok(())
}

fn sweep(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let payments = read_payments(request, "x", "y")?;
    let thresholds = request.list("thresholds")?;
    write_counts(reply, &read_model(request)?.sweep(&payments, &thresholds));
    Ok(())
}

fn cost(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let thresholds = read_nonempty(request, "thresholds")?;
    let prices = read_prices(request, "missed_cost", "blocked_cost")?;
    let costs = prices.costs(&read_mistakes(request, thresholds.len())?);
    reply.one("cheapest", accuracy_lies::cheapest(&thresholds, &costs));
    reply.list("costs", costs);
    Ok(())
}

fn accuracy_lies_lines(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let payments = request.one("payments")?;
    let parameters = accuracy_lies::Parameters {
        seed: request.one("seed")?,
        payments,
        train: request.within("train", 1..=payments)?,
        rate: request.one("rate")?,
        epochs: request.one("epochs")?,
        threshold: request.one("threshold")?,
        thresholds: &read_nonempty(request, "thresholds")?,
        missed_cost: request.one("missed_cost")?,
        blocked_cost: request.one("blocked_cost")?,
        exercise_cost: request.one("exercise_cost")?,
    };
    for (name, lines) in accuracy_lies::sections(&parameters) {
        reply.lines(name, lines);
    }
    Ok(())
}

fn grid(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let thresholds = further_tasks::grid(request.one("steps")?, request.one("divisor")?);
    reply.list("thresholds", thresholds);
    Ok(())
}

fn time_split(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let month = accuracy_lies::month(&mut read_generator(request)?, request.one("payments")?);
    let train = request.within("train", 1..=month.len())?;
    let (training, test) = further_tasks::time_split(&month, train);
    reply.one("train_frauds", count_frauds(training));
    reply.one("test_frauds", count_frauds(test));
    let model = run_training(request, reply, training)?;
    write_counts(reply, &[model.score(test, request.one("threshold")?)]);
    Ok(())
}

fn stratified_split(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let (month, order) = read_shuffled_month(request)?;
    if month.is_empty() {
        return Err("payments must be at least 1".to_string());
    }
    let train = request.within("train", 0..=month.len())?;
    let (train_rows, test_rows) = further_tasks::stratified_split(&month, &order, train);
    let frauds_among = |rows| count_frauds(&accuracy_lies::select(&month, rows));
    reply.one("train_frauds", frauds_among(&train_rows));
    reply.one("test_frauds", frauds_among(&test_rows));
    reply.list("train_rows", train_rows);
    reply.list("test_rows", test_rows);
    Ok(())
}

fn validate(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let held_out = read_payments(request, "x", "y")?;
    let result = further_tasks::validate(
        &read_model(request)?,
        &held_out,
        request.within("validation", 0..=held_out.len())?,
        &read_nonempty(request, "thresholds")?,
        &read_prices(request, "missed_cost", "blocked_cost")?,
    );
    reply.list("costs", result.validation_costs);
    reply.one("cheapest", result.threshold);
    write_counts(reply, &[result.test_counts]);
    reply.one("cost", result.test_cost);
    Ok(())
}

fn scores(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let counts = read_counts(request)?;
    reply.one("f1", further_tasks::f1(&counts));
    reply.one("balanced", further_tasks::balanced_accuracy(&counts));
    Ok(())
}

fn curves(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let scores: Vec<f64> = request.list("scores")?;
    let labels = read_column(request, "y", scores.len())?;
    let points = further_tasks::curve(scores.into_iter().zip(labels).collect());
    reply.list("thresholds", points.iter().map(|point| point.threshold));
    reply.list("precision", points.iter().map(|point| point.precision));
    reply.list("recall", points.iter().map(|point| point.recall));
    reply.list("fpr", points.iter().map(|point| point.fpr));
    reply.one("pr_area", further_tasks::pr_area(&points));
    reply.one("roc_area", further_tasks::roc_area(&points));
    Ok(())
}

fn cost_threshold(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let prices = read_prices(request, "missed_cost", "blocked_cost")?;
    reply.one("threshold", further_tasks::cost_threshold(&prices));
    Ok(())
}

fn detector(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let detector = read_counts(request)?;
    reply.one("frauds", detector.frauds());
    reply.one("honest", detector.honest());
    reply.one("flags", detector.flags());
    reply.one("unflagged", detector.unflagged());
    reply.one("total", detector.total());
    write_metrics(reply, &detector);
    reply.one("balanced", detector.balanced());
    reply.one("step", detector.step());
    Ok(())
}

fn choose(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let tp = read_nonempty(request, "tp")?;
    let detectors: Vec<Detector> = read_mistakes(request, tp.len())?
        .into_iter()
        .zip(tp)
        .map(|(mistakes, tp)| Detector { tp, ..mistakes })
        .collect();
    let prices = read_prices(request, "miss_cost", "alarm_cost")?;
    let capacity = request.one("capacity")?;
    let is_feasible = |detector| error_table::is_feasible(detector, capacity);
    let choice = error_table::choose(&detectors, &prices, capacity);
    reply.list("costs", prices.costs(&detectors));
    reply.list("feasible", detectors.iter().map(is_feasible));
    reply.one("choice", choice.map_or(-1, |index| index as i64));
    Ok(())
}

fn error_table_lines(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let tp = read_nonempty(request, "tp")?;
    let parameters = error_table::Parameters {
        tp: &tp,
        fp: &read_column(request, "fp", tp.len())?,
        fn_: &read_column(request, "fn", tp.len())?,
        tn: &read_column(request, "tn", tp.len())?,
        miss_cost: request.one("miss_cost")?,
        alarm_cost: request.one("alarm_cost")?,
        high_alarm_cost: request.one("high_alarm_cost")?,
        capacity: request.one("capacity")?,
    };
    for (name, lines) in error_table::sections(&parameters) {
        reply.lines(name, lines);
    }
    Ok(())
}
