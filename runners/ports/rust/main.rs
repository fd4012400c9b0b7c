//! A Lockstep port in Rust. With no argument it serves the protocol.

mod numerics;
mod protocol;

// region: lessons
mod accuracy_lies;
mod error_table;
mod further_tasks;
mod lesson_operations;

// endregion: lessons
use numerics::Generator;
use protocol::{Operation, Reply, Request, Result};
use std::process::ExitCode;

const NUMERICS: &[Operation] = &[("draws", draws), ("exp", exp), ("fixed", fixed)];

const OPERATIONS: &[&[Operation]] = &[
    // Every port offers these (spec/numerics.md).
    NUMERICS,
    // region: lessons
    lesson_operations::OPERATIONS,
    // endregion: lessons
];

fn draws(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let mut generator = Generator::new(request.one("seed")?);
    let count: usize = request.one("count")?;
    let (draws, states): (Vec<f64>, Vec<u32>) = (0..count)
        .map(|_| (generator.draw(), generator.state()))
        .unzip();
    reply.list("states", states);
    reply.list("draws", draws);
    Ok(())
}

fn exp(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    reply.list("y", request.list("x")?.into_iter().map(numerics::exp));
    Ok(())
}

fn fixed(request: &Request<'_>, reply: &mut Reply) -> Result<()> {
    let xs: Vec<f64> = request.list("x")?;
    let digits = request.within("digits", 0..=numerics::MAX_DIGITS)?;
    reply.lines("text", xs.iter().map(|&x| numerics::fixed(x, digits)));
    Ok(())
}

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1).as_deref() {
        None => protocol::serve(&OPERATIONS.concat()),
        // region: lessons
        Some("accuracy-lies") => accuracy_lies::print(),
        Some("error-table") => error_table::print(),
        // endregion: lessons
        Some(other) => {
            eprintln!("unknown lesson: {other}");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = outcome {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
