//! The request loop of spec/protocol.md.

use std::collections::HashMap;
use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;

/// An error is the message of an `error` reply (WIRE-6).
pub type Result<T> = std::result::Result<T, String>;

/// An operation's name, and the function that answers it.
pub type Operation = (&'static str, fn(&Request<'_>, &mut Reply) -> Result<()>);

/// A value that travels as one token (WIRE-1).
pub trait Token: Sized {
    fn decode(token: &str) -> Option<Self>;
    fn encode(&self) -> String;
}

impl Token for f64 {
    fn decode(token: &str) -> Option<Self> {
        let bits = u64::from_str_radix(token, 16).ok()?;
        (token.len() == 16).then_some(f64::from_bits(bits))
    }

    fn encode(&self) -> String {
        format!("{:016x}", self.to_bits())
    }
}

impl Token for bool {
    fn decode(token: &str) -> Option<Self> {
        match token {
            "0" => Some(false),
            "1" => Some(true),
            _ => None,
        }
    }

    fn encode(&self) -> String {
        u8::from(*self).to_string()
    }
}

macro_rules! integer_tokens {
    ($($integer:ty),*) => {$(
        impl Token for $integer {
            fn decode(token: &str) -> Option<Self> {
                token.parse().ok()
            }

            fn encode(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

integer_tokens!(u32, i64, usize);

/// The inputs of one request (WIRE-2).
pub struct Request<'a> {
    inputs: HashMap<&'a str, &'a str>,
}

impl<'a> Request<'a> {
    fn parse(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let inputs: Option<_> = words.map(|word| word.split_once('=')).collect();
        let inputs = inputs.ok_or("an input must be NAME=VALUE")?;
        Ok(Self { inputs })
    }

    fn text(&self, name: &str) -> Result<&'a str> {
        let text = self.inputs.get(name).copied();
        text.ok_or_else(|| format!("missing input: {name}"))
    }

    pub fn one<T: Token>(&self, name: &str) -> Result<T> {
        decode(name, self.text(name)?)
    }

    /// Reads an integer that the spec limits to a range.
    pub fn within(&self, name: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let value = self.one(name)?;
        if !range.contains(&value) {
            return Err(format!("{name} is {value}, outside {range:?}"));
        }
        Ok(value)
    }

    pub fn list<T: Token>(&self, name: &str) -> Result<Vec<T>> {
        match self.text(name)? {
            "" => Ok(Vec::new()), // `split` would yield one empty token
            text => text.split(',').map(|token| decode(name, token)).collect(),
        }
    }
}

fn decode<T: Token>(name: &str, token: &str) -> Result<T> {
    T::decode(token).ok_or_else(|| format!("bad token in {name}: {token:?}"))
}

/// The outputs of one reply (WIRE-3), held back until the operation has succeeded.
#[derive(Default)]
pub struct Reply {
    lines: Vec<String>,
}

impl Reply {
    pub fn one(&mut self, name: &str, value: impl Token) {
        self.list(name, [value]);
    }

    pub fn list(&mut self, name: &str, values: impl IntoIterator<Item = impl Token>) {
        let mut line = name.to_string();
        for value in values {
            line.push(' ');
            line.push_str(&value.encode());
        }
        self.lines.push(line);
    }

    pub fn lines(&mut self, name: &str, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.lines.push(format!("{name} {line}"));
        }
    }
}

fn answer<'a>(operations: &[Operation], mut words: impl Iterator<Item = &'a str>) -> Result<Reply> {
    let wanted = words.next().ok_or("missing operation")?;
    let mut reply = Reply::default();
    if wanted == "hello" {
        let names: Vec<&str> = operations.iter().map(|&(name, _)| name).collect();
        reply.one("version", 1_u32);
        reply.lines("operations", [names.join(" ")]);
    } else {
        let (_, operation) = operations
            .iter()
            .find(|&&(name, _)| name == wanted)
            .ok_or_else(|| format!("unknown operation: {wanted}"))?;
        operation(&Request::parse(words)?, &mut reply)?;
    }
    Ok(reply)
}

/// Answers requests until standard input ends (WIRE-4).
pub fn serve(operations: &[Operation]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let line = line?;
        let mut words = line.split_ascii_whitespace();
        let id = match words.next() {
            Some(id) => id,
            None => continue,
        };
        match answer(operations, words) {
            Ok(reply) => {
                for text in reply.lines {
                    writeln!(output, "@lockstep {id} {text}")?;
                }
                writeln!(output, "@lockstep {id} end")?;
            }
            Err(message) => writeln!(output, "@lockstep {id} error {message}")?,
        }
        output.flush()?;
    }
    Ok(())
}
